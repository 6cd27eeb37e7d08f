"""What stands beside the fight: a unit's sheet, or a form, a menu or a page in its place."""
