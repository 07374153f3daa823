// What older browsers' arrays lack.

export const lastOf = (list) => list[list.length - 1];
