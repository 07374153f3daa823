"""The panel's menus."""
