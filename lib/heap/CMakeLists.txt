hunch_layer(heap USES support)
