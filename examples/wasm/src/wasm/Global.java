package wasm;

final class Global {
    final Module.GlobalType type;
    /** That which suits its type. */
    long bits;
    Object reference;

    Global(Module.GlobalType type) {
        this.type = type;
    }
}
