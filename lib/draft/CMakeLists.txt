hunch_layer(draft USES ir)
