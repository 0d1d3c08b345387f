"""From art to pixels and sound: display lists, rasterising, textures and caches."""
