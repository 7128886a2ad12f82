package wasm;

import static wasm.Op.*;

import java.util.ArrayList;
import java.util.List;

/** The types of the instructions on numbers, and of the loads and stores. */
final class Signatures {
    /** `width` is the size of an access to memory, or 0. */
    record Signature(List<ValueType> operands, ValueType result, int width) {}

    private static final Signature[] BY_OPCODE = new Signature[TABLE_FILL];

    static {
        each(I32_LOAD, "i:i4 i:l8 i:f4 i:d8 i:i1 i:i1 i:i2 i:i2 i:l1 i:l1 i:l2 i:l2 i:l4 i:l4");
        each(I32_STORE, "ii:-4 il:-8 if:-4 id:-8 ii:-1 ii:-2 il:-1 il:-2 il:-4");
        all(I32_EQZ, I32_EQZ, "i:i");
        all(I32_EQ, I32_GE_U, "ii:i");
        all(I64_EQZ, I64_EQZ, "l:i");
        all(I64_EQ, I64_GE_U, "ll:i");
        all(F32_EQ, F32_GE, "ff:i");
        all(F64_EQ, F64_GE, "dd:i");
        all(I32_CLZ, I32_POPCNT, "i:i");
        all(I32_ADD, I32_ROTR, "ii:i");
        all(I64_CLZ, I64_POPCNT, "l:l");
        all(I64_ADD, I64_ROTR, "ll:l");
        all(F32_ABS, F32_SQRT, "f:f");
        all(F32_ADD, F32_COPYSIGN, "ff:f");
        all(F64_ABS, F64_SQRT, "d:d");
        all(F64_ADD, F64_COPYSIGN, "dd:d");
        each(I32_WRAP_I64, "l:i f:i f:i d:i d:i i:l i:l f:l f:l d:l d:l i:f i:f l:f l:f d:f i:d i:d l:d l:d f:d");
        each(I32_REINTERPRET_F32, "f:i d:l i:f l:d i:i i:i l:l l:l l:l");
        each(I32_TRUNC_SAT_F32_S, "f:i f:i d:i d:i f:l f:l d:l d:l");
    }

    private Signatures() {}

    /** Null for any other opcode. */
    static Signature of(int opcode) {
        return opcode >= 0 && opcode < BY_OPCODE.length ? BY_OPCODE[opcode] : null;
    }

    private static void each(int first, String signatures) {
        for (String signature : signatures.split(" ")) BY_OPCODE[first++] = parse(signature);
    }

    private static void all(int first, int last, String signature) {
        for (int opcode = first; opcode <= last; opcode++) BY_OPCODE[opcode] = parse(signature);
    }

    /** The operands, a colon, the result and perhaps a width. */
    private static Signature parse(String text) {
        int colon = text.indexOf(':');
        List<ValueType> operands = new ArrayList<>();
        for (int i = 0; i < colon; i++) operands.add(typeOf(text.charAt(i)));
        int width = text.length() > colon + 2 ? text.charAt(colon + 2) - '0' : 0;
        return new Signature(operands, typeOf(text.charAt(colon + 1)), width);
    }

    private static ValueType typeOf(char letter) {
        return letter == '-' ? null : ValueType.values()["ilfd".indexOf(letter)];
    }
}
