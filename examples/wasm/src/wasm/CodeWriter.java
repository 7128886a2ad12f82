package wasm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects the words of a Code. */
final class CodeWriter {
    /** A place that jumps lead to. */
    static final class Label {
        private int pc = -1;
        private final List<Integer> earlyJumps = new ArrayList<>();
    }

    /** That of the instruction that is being decoded. */
    int offset = 1;

    private long[] words = new long[16];
    private int[] offsets = new int[16];
    private int size;
    private final List<int[]> tables = new ArrayList<>();
    private final int[] frameSizes = {1, 1, 1, 1, 1};

    int pc() {
        return size;
    }

    void add(int opcode, int slot, int operand) {
        if (size == words.length) {
            words = Arrays.copyOf(words, 2 * size);
            offsets = Arrays.copyOf(offsets, 2 * size);
        }
        offsets[size] = offset;
        words[size++] = Code.word(opcode, slot, operand);
    }

    /** Gives the latest instruction 32 more bits. */
    void extend(int operand) {
        add(Op.NOP, 0, operand);
    }

    void jump(int opcode, int slot, Label target) {
        if (target.pc < 0) target.earlyJumps.add(size);
        add(opcode, slot, Math.max(target.pc, 0));
    }

    void bind(Label label) {
        label.pc = size;
        for (int jump : label.earlyJumps) words[jump] |= (long) size << 32;
    }

    /** The caller fills it in. */
    int[] addTable(int slot, int length) {
        add(Op.BR_TABLE, slot, tables.size());
        tables.add(new int[length]);
        return tables.get(tables.size() - 1);
    }

    void reserve(int slot, ValueType type) {
        frameSizes[type.kind] = Math.max(frameSizes[type.kind], slot + 1);
    }

    Code finish(List<ValueType> locals) {
        return finish(locals, tables.toArray(new int[0][]), frameSizes);
    }

    Code finish(List<ValueType> locals, int[][] jumpTables, int[] sizes) {
        return new Code(Arrays.copyOf(words, size), Arrays.copyOf(offsets, size), jumpTables, sizes, locals);
    }
}
