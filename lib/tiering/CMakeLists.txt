hunch_layer(tiering USES interpreter)
