// A font is fetched when its letters are first needed, and changes the size of words when it comes.

/** Calls `listener` as each font arrives. Safari never sends the `loadingdone` event. */
export function onFontLoaded(listener) {
  document.fonts.forEach(({ loaded }) => loaded.then(listener, () => {}));
}
