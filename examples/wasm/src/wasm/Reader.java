package wasm;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads the binary format's values from a part of a module. */
final class Reader {
    private final byte[] bytes;
    private final int end;
    private int offset;

    Reader(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    private Reader(byte[] bytes, int offset, int end) {
        this.bytes = bytes;
        this.offset = offset;
        this.end = end;
    }

    int offset() {
        return offset;
    }

    boolean isAtEnd() {
        return offset == end;
    }

    ModuleException error(String problem) {
        return new ModuleException(offset, problem);
    }

    int peek() {
        if (isAtEnd()) throw error("unexpected end");
        return bytes[offset] & 0xFF;
    }

    int u8() {
        int value = peek();
        offset++;
        return value;
    }

    /** Little-endian, of so many bytes. */
    long fixed(int size) {
        long value = 0;
        for (int i = 0; i < size; i++) value |= (long) u8() << 8 * i;
        return value;
    }

    long u32() {
        return leb128(32, false);
    }

    long signed(int bits) {
        return leb128(bits, true);
    }

    private long leb128(int bits, boolean isSigned) {
        int start = offset;
        long value = 0;
        for (int shift = 0; shift < bits; shift += 7) {
            int part = u8();
            value |= (long) (part & 0x7F) << shift;
            if (part >= 0x80) continue;
            int spare = bits - shift >= 7 ? 0 : part >> bits - shift - (isSigned ? 1 : 0);
            if (spare != 0 && (!isSigned || spare != 0x7F >> bits - shift - 1))
                throw new ModuleException(start, "integer too large");
            return isSigned && shift < 57 ? value << 57 - shift >> 57 - shift : value;
        }
        throw new ModuleException(start, "integer representation too long");
    }

    /** An index into something that has `size` entries. */
    int index(int size, String what) {
        int start = offset;
        long index = u32();
        if (index >= size) throw new ModuleException(start, "unknown " + what + " " + index);
        return (int) index;
    }

    /** The length of a vector, each of whose entries takes a byte at least. */
    int count() {
        int start = offset;
        long count = u32();
        if (count > end - offset) throw new ModuleException(start, "length out of bounds");
        return (int) count;
    }

    /** What follows its own size. */
    Reader sized() {
        int size = count();
        offset += size;
        return new Reader(bytes, offset - size, offset);
    }

    byte[] byteVector() {
        Reader vector = sized();
        return Arrays.copyOfRange(bytes, vector.offset, vector.end);
    }

    String name() {
        int start = offset;
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(byteVector())).toString();
        } catch (CharacterCodingException e) {
            throw new ModuleException(start, "malformed UTF-8 encoding");
        }
    }

    ValueType valueType() {
        return switch (u8()) {
            case 0x7F -> ValueType.I32;
            case 0x7E -> ValueType.I64;
            case 0x7D -> ValueType.F32;
            case 0x7C -> ValueType.F64;
            case 0x7B -> throw new ModuleException(offset - 1, "SIMD is not supported");
            case 0x70 -> ValueType.FUNCREF;
            case 0x6F -> ValueType.EXTERNREF;
            default -> throw new ModuleException(offset - 1, "malformed value type");
        };
    }

    ValueType referenceType() {
        ValueType type = valueType();
        if (!type.isReference()) throw new ModuleException(offset - 1, "malformed reference type");
        return type;
    }

    List<ValueType> valueTypes() {
        List<ValueType> types = new ArrayList<>();
        for (int left = count(); left > 0; left--) types.add(valueType());
        return types;
    }

    /** A byte that must not be above `highest`. */
    int flag(int highest, String problem) {
        if (peek() > highest) throw error(problem);
        return u8();
    }
}
