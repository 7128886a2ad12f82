hunch_layer(optimizer USES ir profile)
