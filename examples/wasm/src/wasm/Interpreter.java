package wasm;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;
import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;
import static wasm.Numbers.*;
import static wasm.Op.*;
import static wasm.Slots.take;

import hunch.Speculation;
import hunch.Speculation.Specialize;

/**
 * One loop over a switch. On any other JVM that is all it is. Hunch gives `run` a version for each hot function, and
 * folds the loop over that function's code, so that only the cases' own work is left.
 */
final class Interpreter {
    private Interpreter() {}

    /** Takes the arguments out of `direct`, and returns the bits of the first result: see Transfer. */
    static long call(Function callee, long[] direct) {
        long a0 = take(direct, 0), a1 = take(direct, 1), a2 = take(direct, 2);
        long a3 = take(direct, 3), a4 = take(direct, 4), a5 = take(direct, 5);
        return callee.isOfHost() ? callee.callHost(a0, a1, a2, a3, a4, a5) : run(callee, a0, a1, a2, a3, a4, a5);
    }

    private static long join(int low, long extension) {
        return extension & 0xFFFFFFFF00000000L | unsigned(low);
    }

    private static long run(@Specialize("function") Function function, long a0, long a1, long a2, long a3, long a4, long a5) {
        Instance instance = function.instance;
        Memory memory = instance.memory;
        Global[] globals = instance.globals;
        Code code = function.code();
        long[] words = code.words;

        // The frame has an array for each kind of value, so that none is ever converted to be stored.
        int[] i = new int[code.frameSizes[0]];
        long[] l = new long[code.frameSizes[1]];
        float[] f = new float[code.frameSizes[2]];
        double[] d = new double[code.frameSizes[3]];
        Object[] r = new Object[code.frameSizes[4]];
        long[] direct = {a0, a1, a2, a3, a4, a5};

        for (int pc = 0; ; ) {
            pc = Speculation.mergePoint(pc, "pc");
            Speculation.position(instance.file, code.offsets[pc]);
            long word = words[pc++];
            // These three are spelled out, since calls would slow the function down while it is being profiled.
            int opcode = (int) word & Code.OPCODE_MASK;
            int s = (int) word >>> Code.SLOT_SHIFT;
            int operand = (int) (word >> 32);
            switch (opcode) {
                case UNREACHABLE -> throw new Trap("unreachable");
                case BR -> pc = operand;
                case BR_IF -> {
                    if (take(i, s) != 0) pc = operand;
                }
                case IF -> {
                    if (take(i, s) == 0) pc = operand;
                }
                case BR_TABLE -> {
                    int[] targets = code.tables[operand];
                    int index = take(i, s);
                    if (index >= 0 && index < targets.length) pc = targets[index];
                }
                case RETURN -> {
                    return direct[0];
                }
                case CALL -> direct[0] = call(instance.functions[operand], direct);
                case CALL_INDIRECT -> {
                    Table table = instance.tables[Code.operandOf(words[pc++])];
                    direct[0] = call(table.callee(take(i, s), instance.types[operand]), direct);
                }

                // Moves, one for each kind of value
                case COPY -> i[s] = i[operand];
                case COPY + 1 -> l[s] = l[operand];
                case COPY + 2 -> f[s] = f[operand];
                case COPY + 3 -> d[s] = d[operand];
                case COPY + 4 -> r[s] = r[operand];
                case MOVE -> i[s] = take(i, operand);
                case MOVE + 1 -> l[s] = take(l, operand);
                case MOVE + 2 -> f[s] = take(f, operand);
                case MOVE + 3 -> d[s] = take(d, operand);
                case MOVE + 4 -> r[s] = take(r, operand);
                case CLEAR -> take(i, s);
                case CLEAR + 1 -> take(l, s);
                case CLEAR + 2 -> take(f, s);
                case CLEAR + 3 -> take(d, s);
                case CLEAR + 4 -> take(r, s);
                case CHOOSE -> i[s] = choose(i[s], take(i, s + 1), take(i, s + 2));
                case CHOOSE + 1 -> l[s] = choose(l[s], take(l, s + 1), take(i, s + 2));
                case CHOOSE + 2 -> f[s] = choose(f[s], take(f, s + 1), take(i, s + 2));
                case CHOOSE + 3 -> d[s] = choose(d[s], take(d, s + 1), take(i, s + 2));
                case CHOOSE + 4 -> r[s] = choose(r[s], take(r, s + 1), take(i, s + 2));
                case GET_GLOBAL -> i[s] = (int) globals[operand].bits;
                case GET_GLOBAL + 1 -> l[s] = globals[operand].bits;
                case GET_GLOBAL + 2 -> f[s] = intBitsToFloat((int) globals[operand].bits);
                case GET_GLOBAL + 3 -> d[s] = longBitsToDouble(globals[operand].bits);
                case GET_GLOBAL + 4 -> r[s] = globals[operand].reference;
                case SET_GLOBAL -> globals[operand].bits = take(i, s);
                case SET_GLOBAL + 1 -> globals[operand].bits = take(l, s);
                case SET_GLOBAL + 2 -> globals[operand].bits = floatToRawIntBits(take(f, s));
                case SET_GLOBAL + 3 -> globals[operand].bits = doubleToRawLongBits(take(d, s));
                case SET_GLOBAL + 4 -> globals[operand].reference = take(r, s);
                case SEND -> Transfer.send(direct, operand, take(i, s));
                case SEND + 1 -> Transfer.send(direct, operand, take(l, s));
                case SEND + 2 -> Transfer.send(direct, operand, floatToRawIntBits(take(f, s)));
                case SEND + 3 -> Transfer.send(direct, operand, doubleToRawLongBits(take(d, s)));
                case SEND + 4 -> Transfer.REFERENCES[operand] = take(r, s);
                case RECEIVE -> i[s] = (int) Transfer.receive(direct, operand);
                case RECEIVE + 1 -> l[s] = Transfer.receive(direct, operand);
                case RECEIVE + 2 -> f[s] = intBitsToFloat((int) Transfer.receive(direct, operand));
                case RECEIVE + 3 -> d[s] = longBitsToDouble(Transfer.receive(direct, operand));
                case RECEIVE + 4 -> r[s] = take(Transfer.REFERENCES, operand);

                // Memory
                case I32_LOAD -> i[s] = memory.loadInt(take(i, s), operand);
                case I64_LOAD -> l[s] = memory.loadLong(take(i, s), operand);
                case F32_LOAD -> f[s] = memory.loadFloat(take(i, s), operand);
                case F64_LOAD -> d[s] = memory.loadDouble(take(i, s), operand);
                case I32_LOAD8_S -> i[s] = memory.loadByte(take(i, s), operand);
                case I32_LOAD8_U -> i[s] = memory.loadByte(take(i, s), operand) & 0xFF;
                case I32_LOAD16_S -> i[s] = memory.loadShort(take(i, s), operand);
                case I32_LOAD16_U -> i[s] = memory.loadShort(take(i, s), operand) & 0xFFFF;
                case I64_LOAD8_S -> l[s] = memory.loadByte(take(i, s), operand);
                case I64_LOAD8_U -> l[s] = memory.loadByte(take(i, s), operand) & 0xFF;
                case I64_LOAD16_S -> l[s] = memory.loadShort(take(i, s), operand);
                case I64_LOAD16_U -> l[s] = memory.loadShort(take(i, s), operand) & 0xFFFF;
                case I64_LOAD32_S -> l[s] = memory.loadInt(take(i, s), operand);
                case I64_LOAD32_U -> l[s] = unsigned(memory.loadInt(take(i, s), operand));
                case I32_STORE -> memory.storeInt(take(i, s), operand, take(i, s + 1));
                case I64_STORE -> memory.storeLong(take(i, s), operand, take(l, s + 1));
                case F32_STORE -> memory.storeFloat(take(i, s), operand, take(f, s + 1));
                case F64_STORE -> memory.storeDouble(take(i, s), operand, take(d, s + 1));
                case I32_STORE8 -> memory.storeByte(take(i, s), operand, (byte) take(i, s + 1));
                case I32_STORE16 -> memory.storeShort(take(i, s), operand, (short) take(i, s + 1));
                case I64_STORE8 -> memory.storeByte(take(i, s), operand, (byte) take(l, s + 1));
                case I64_STORE16 -> memory.storeShort(take(i, s), operand, (short) take(l, s + 1));
                case I64_STORE32 -> memory.storeInt(take(i, s), operand, (int) take(l, s + 1));
                case MEMORY_SIZE -> i[s] = memory.pages();
                case MEMORY_GROW -> i[s] = memory.grow(i[s]);
                case MEMORY_FILL -> memory.fill(take(i, s), take(i, s + 1), take(i, s + 2));
                case MEMORY_COPY -> memory.copy(take(i, s), take(i, s + 1), take(i, s + 2));
                case MEMORY_INIT ->
                    memory.copyFrom(instance.dataSegments[operand], take(i, s), take(i, s + 1), take(i, s + 2));
                case DATA_DROP -> instance.dataSegments[operand] = new byte[0];

                // Tables and references
                case TABLE_GET -> r[s] = instance.tables[operand].get(take(i, s));
                case TABLE_SET -> instance.tables[operand].set(take(i, s), take(r, s + 1));
                case TABLE_SIZE -> i[s] = instance.tables[operand].elements.length;
                case TABLE_GROW -> i[s] = instance.tables[operand].grow(take(r, s), take(i, s + 1));
                case TABLE_FILL -> instance.tables[operand].fill(take(i, s), take(r, s + 1), take(i, s + 2));
                case TABLE_COPY, TABLE_INIT -> {
                    int from = Code.operandOf(words[pc++]);
                    Object[] source = opcode == TABLE_COPY ? instance.tables[from].elements : instance.elementSegments[from];
                    instance.tables[operand].copyFrom(source, take(i, s), take(i, s + 1), take(i, s + 2));
                }
                case ELEM_DROP -> instance.elementSegments[operand] = new Object[0];
                case REF_IS_NULL -> i[s] = take(r, s) == null ? 1 : 0;
                case REF_FUNC -> r[s] = instance.functions[operand];

                // Constants
                case I32_CONST -> i[s] = operand;
                case I64_CONST -> l[s] = join(operand, words[pc++]);
                case F32_CONST -> f[s] = intBitsToFloat(operand);
                case F64_CONST -> d[s] = longBitsToDouble(join(operand, words[pc++]));

                // i32
                case I32_EQZ -> i[s] = i[s] == 0 ? 1 : 0;
                case I32_EQ -> i[s] = i[s] == take(i, s + 1) ? 1 : 0;
                case I32_NE -> i[s] = i[s] != take(i, s + 1) ? 1 : 0;
                case I32_LT_S -> i[s] = i[s] < take(i, s + 1) ? 1 : 0;
                case I32_GT_S -> i[s] = i[s] > take(i, s + 1) ? 1 : 0;
                case I32_LE_S -> i[s] = i[s] <= take(i, s + 1) ? 1 : 0;
                case I32_GE_S -> i[s] = i[s] >= take(i, s + 1) ? 1 : 0;
                case I32_LT_U -> i[s] = below(i[s], take(i, s + 1));
                case I32_GT_U -> i[s] = below(take(i, s + 1), i[s]);
                case I32_LE_U -> i[s] = below(take(i, s + 1), i[s]) ^ 1;
                case I32_GE_U -> i[s] = below(i[s], take(i, s + 1)) ^ 1;
                case I32_CLZ -> i[s] = Integer.numberOfLeadingZeros(i[s]);
                case I32_CTZ -> i[s] = Integer.numberOfTrailingZeros(i[s]);
                case I32_POPCNT -> i[s] = Integer.bitCount(i[s]);
                case I32_ADD -> i[s] += take(i, s + 1);
                case I32_SUB -> i[s] -= take(i, s + 1);
                case I32_MUL -> i[s] *= take(i, s + 1);
                case I32_AND -> i[s] &= take(i, s + 1);
                case I32_OR -> i[s] |= take(i, s + 1);
                case I32_XOR -> i[s] ^= take(i, s + 1);
                case I32_SHL -> i[s] <<= take(i, s + 1);
                case I32_SHR_S -> i[s] >>= take(i, s + 1);
                case I32_SHR_U -> i[s] >>>= take(i, s + 1);
                case I32_DIV_S -> i[s] = divide(i[s], take(i, s + 1));
                case I32_REM_S -> i[s] %= divisor(take(i, s + 1));
                case I32_DIV_U -> i[s] = (int) (unsigned(i[s]) / unsigned(divisor(take(i, s + 1))));
                case I32_REM_U -> i[s] = (int) (unsigned(i[s]) % unsigned(divisor(take(i, s + 1))));
                case I32_ROTL -> i[s] = Integer.rotateLeft(i[s], take(i, s + 1));
                case I32_ROTR -> i[s] = Integer.rotateRight(i[s], take(i, s + 1));
                case I32_EXTEND8_S -> i[s] = (byte) i[s];
                case I32_EXTEND16_S -> i[s] = (short) i[s];

                // i64
                case I64_EQZ -> i[s] = take(l, s) == 0 ? 1 : 0;
                case I64_EQ -> i[s] = take(l, s) == take(l, s + 1) ? 1 : 0;
                case I64_NE -> i[s] = take(l, s) != take(l, s + 1) ? 1 : 0;
                case I64_LT_S -> i[s] = take(l, s) < take(l, s + 1) ? 1 : 0;
                case I64_GT_S -> i[s] = take(l, s) > take(l, s + 1) ? 1 : 0;
                case I64_LE_S -> i[s] = take(l, s) <= take(l, s + 1) ? 1 : 0;
                case I64_GE_S -> i[s] = take(l, s) >= take(l, s + 1) ? 1 : 0;
                case I64_LT_U -> i[s] = below(take(l, s), take(l, s + 1));
                case I64_GT_U -> i[s] = below(take(l, s + 1), take(l, s));
                case I64_LE_U -> i[s] = below(take(l, s + 1), take(l, s)) ^ 1;
                case I64_GE_U -> i[s] = below(take(l, s), take(l, s + 1)) ^ 1;
                case I64_CLZ -> l[s] = Long.numberOfLeadingZeros(l[s]);
                case I64_CTZ -> l[s] = Long.numberOfTrailingZeros(l[s]);
                case I64_POPCNT -> l[s] = Long.bitCount(l[s]);
                case I64_ADD -> l[s] += take(l, s + 1);
                case I64_SUB -> l[s] -= take(l, s + 1);
                case I64_MUL -> l[s] *= take(l, s + 1);
                case I64_AND -> l[s] &= take(l, s + 1);
                case I64_OR -> l[s] |= take(l, s + 1);
                case I64_XOR -> l[s] ^= take(l, s + 1);
                case I64_SHL -> l[s] <<= take(l, s + 1);
                case I64_SHR_S -> l[s] >>= take(l, s + 1);
                case I64_SHR_U -> l[s] >>>= take(l, s + 1);
                case I64_DIV_S -> l[s] = divide(l[s], take(l, s + 1));
                case I64_REM_S -> l[s] %= divisor(take(l, s + 1));
                case I64_DIV_U -> l[s] = divideUnsigned(l[s], take(l, s + 1));
                case I64_REM_U -> l[s] = remainderUnsigned(l[s], take(l, s + 1));
                case I64_ROTL -> l[s] = Long.rotateLeft(l[s], (int) take(l, s + 1));
                case I64_ROTR -> l[s] = Long.rotateRight(l[s], (int) take(l, s + 1));
                case I64_EXTEND8_S -> l[s] = (byte) l[s];
                case I64_EXTEND16_S -> l[s] = (short) l[s];
                case I64_EXTEND32_S -> l[s] = (int) l[s];

                // f32
                case F32_EQ -> i[s] = take(f, s) == take(f, s + 1) ? 1 : 0;
                case F32_NE -> i[s] = take(f, s) != take(f, s + 1) ? 1 : 0;
                case F32_LT -> i[s] = take(f, s) < take(f, s + 1) ? 1 : 0;
                case F32_GT -> i[s] = take(f, s) > take(f, s + 1) ? 1 : 0;
                case F32_LE -> i[s] = take(f, s) <= take(f, s + 1) ? 1 : 0;
                case F32_GE -> i[s] = take(f, s) >= take(f, s + 1) ? 1 : 0;
                case F32_ADD -> f[s] += take(f, s + 1);
                case F32_SUB -> f[s] -= take(f, s + 1);
                case F32_MUL -> f[s] *= take(f, s + 1);
                case F32_DIV -> f[s] /= take(f, s + 1);
                case F32_ABS -> f[s] = intBitsToFloat(floatToRawIntBits(f[s]) & Integer.MAX_VALUE);
                case F32_NEG -> f[s] = intBitsToFloat(floatToRawIntBits(f[s]) ^ Integer.MIN_VALUE);
                case F32_CEIL -> f[s] = quiet((float) Math.ceil(f[s]));
                case F32_FLOOR -> f[s] = quiet((float) Math.floor(f[s]));
                case F32_TRUNC -> f[s] = quiet((float) truncate(f[s]));
                case F32_NEAREST -> f[s] = quiet((float) Math.rint(f[s]));
                case F32_SQRT -> f[s] = (float) Math.sqrt(f[s]);
                case F32_MIN -> f[s] = quiet(Math.min(f[s], take(f, s + 1)));
                case F32_MAX -> f[s] = quiet(Math.max(f[s], take(f, s + 1)));
                case F32_COPYSIGN -> f[s] = Math.copySign(f[s], take(f, s + 1));

                // f64
                case F64_EQ -> i[s] = take(d, s) == take(d, s + 1) ? 1 : 0;
                case F64_NE -> i[s] = take(d, s) != take(d, s + 1) ? 1 : 0;
                case F64_LT -> i[s] = take(d, s) < take(d, s + 1) ? 1 : 0;
                case F64_GT -> i[s] = take(d, s) > take(d, s + 1) ? 1 : 0;
                case F64_LE -> i[s] = take(d, s) <= take(d, s + 1) ? 1 : 0;
                case F64_GE -> i[s] = take(d, s) >= take(d, s + 1) ? 1 : 0;
                case F64_ADD -> d[s] += take(d, s + 1);
                case F64_SUB -> d[s] -= take(d, s + 1);
                case F64_MUL -> d[s] *= take(d, s + 1);
                case F64_DIV -> d[s] /= take(d, s + 1);
                case F64_ABS -> d[s] = longBitsToDouble(doubleToRawLongBits(d[s]) & Long.MAX_VALUE);
                case F64_NEG -> d[s] = longBitsToDouble(doubleToRawLongBits(d[s]) ^ Long.MIN_VALUE);
                case F64_CEIL -> d[s] = quiet(Math.ceil(d[s]));
                case F64_FLOOR -> d[s] = quiet(Math.floor(d[s]));
                case F64_TRUNC -> d[s] = quiet(truncate(d[s]));
                case F64_NEAREST -> d[s] = quiet(Math.rint(d[s]));
                case F64_SQRT -> d[s] = Math.sqrt(d[s]);
                case F64_MIN -> d[s] = quiet(Math.min(d[s], take(d, s + 1)));
                case F64_MAX -> d[s] = quiet(Math.max(d[s], take(d, s + 1)));
                case F64_COPYSIGN -> d[s] = Math.copySign(d[s], take(d, s + 1));

                // Conversions
                case I32_WRAP_I64 -> i[s] = (int) take(l, s);
                case I64_EXTEND_I32_S -> l[s] = take(i, s);
                case I64_EXTEND_I32_U -> l[s] = unsigned(take(i, s));
                case I32_TRUNC_F32_S -> i[s] = toInt(take(f, s));
                case I32_TRUNC_F32_U -> i[s] = toUnsignedInt(take(f, s));
                case I32_TRUNC_SAT_F32_S -> i[s] = (int) take(f, s);
                case I32_TRUNC_SAT_F32_U -> i[s] = saturateUnsignedInt(take(f, s));
                case I32_TRUNC_F64_S -> i[s] = toInt(take(d, s));
                case I32_TRUNC_F64_U -> i[s] = toUnsignedInt(take(d, s));
                case I32_TRUNC_SAT_F64_S -> i[s] = (int) take(d, s);
                case I32_TRUNC_SAT_F64_U -> i[s] = saturateUnsignedInt(take(d, s));
                case I64_TRUNC_F32_S -> l[s] = toLong(take(f, s));
                case I64_TRUNC_F32_U -> l[s] = toUnsignedLong(take(f, s));
                case I64_TRUNC_SAT_F32_S -> l[s] = (long) take(f, s);
                case I64_TRUNC_SAT_F32_U -> l[s] = saturateUnsignedLong(take(f, s));
                case I64_TRUNC_F64_S -> l[s] = toLong(take(d, s));
                case I64_TRUNC_F64_U -> l[s] = toUnsignedLong(take(d, s));
                case I64_TRUNC_SAT_F64_S -> l[s] = (long) take(d, s);
                case I64_TRUNC_SAT_F64_U -> l[s] = saturateUnsignedLong(take(d, s));
                case F32_CONVERT_I32_S -> f[s] = take(i, s);
                case F32_CONVERT_I32_U -> f[s] = unsigned(take(i, s));
                case F32_CONVERT_I64_S -> f[s] = take(l, s);
                case F32_CONVERT_I64_U -> f[s] = unsignedToFloat(take(l, s));
                case F64_CONVERT_I32_S -> d[s] = take(i, s);
                case F64_CONVERT_I32_U -> d[s] = unsigned(take(i, s));
                case F64_CONVERT_I64_S -> d[s] = take(l, s);
                case F64_CONVERT_I64_U -> d[s] = unsignedToDouble(take(l, s));
                case F32_DEMOTE_F64 -> f[s] = (float) take(d, s);
                case F64_PROMOTE_F32 -> d[s] = take(f, s);
                case I32_REINTERPRET_F32 -> i[s] = floatToRawIntBits(take(f, s));
                case I64_REINTERPRET_F64 -> l[s] = doubleToRawLongBits(take(d, s));
                case F32_REINTERPRET_I32 -> f[s] = intBitsToFloat(take(i, s));
                case F64_REINTERPRET_I64 -> d[s] = longBitsToDouble(take(l, s));
                default -> throw new IllegalStateException("opcode " + opcode);
            }
        }
    }
}
