package wasm;

import java.util.Locale;

enum ValueType {
    I32(0), I64(1), F32(2), F64(3), FUNCREF(4), EXTERNREF(4);

    static final int KINDS = 5;

    /** Which of a frame's arrays holds such a value. An instruction for each kind has consecutive opcodes. */
    final int kind;

    ValueType(int kind) {
        this.kind = kind;
    }

    boolean isReference() {
        return kind == FUNCREF.kind;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
