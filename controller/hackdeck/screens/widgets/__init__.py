"""The parts that menus are built from: lists, forms and entering text."""
