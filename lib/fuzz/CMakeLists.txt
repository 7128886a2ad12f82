hunch_layer(fuzz USES lab)
