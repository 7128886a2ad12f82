hunch_layer(tiering USES optimizer backend deopt)
