"""What the panel and the console both offer: moves, forms and menus."""
