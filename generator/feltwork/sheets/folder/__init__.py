"""A worksheet on disk: writing its folder, and the modules that let it stand alone."""
