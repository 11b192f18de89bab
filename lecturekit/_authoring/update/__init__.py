"""Write an edition's folder, and later bring it up to the installed version with its owner's work kept."""
