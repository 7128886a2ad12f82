package wasm;

import hunch.Speculation.Stable;
import java.util.List;

/**
 * A function's body as the interpreter reads it. Validation knows the height of the operand stack everywhere, and where
 * each branch goes, so an instruction carries both and blocks leave no trace.
 *
 * <p>An instruction is a word with an opcode, the slot of its first operand, and 32 bits of its own. The locals are the
 * first slots. No word is zero, since only such an element of a stable array is a constant.
 */
final class Code {
    static final int OPCODE_MASK = 0x1FF;
    static final int SLOT_SHIFT = 10;
    static final int MOST_SLOTS = 1 << 20;

    @Stable("code") final long[] words;
    /** Where each word's instruction is in the file. */
    @Stable("offsets") final int[] offsets;
    /** The targets of each br_table. */
    @Stable("tables") final int[][] tables;
    /** For each ValueType.kind, one more than the highest slot that holds such a value, and at least 1. */
    @Stable("frame") final int[] frameSizes;
    /** With the parameters. */
    final List<ValueType> locals;

    Code(long[] words, int[] offsets, int[][] tables, int[] frameSizes, List<ValueType> locals) {
        this.locals = locals;
        this.words = words;
        this.offsets = offsets;
        this.tables = tables;
        this.frameSizes = frameSizes;
    }

    static long word(int opcode, int slot, int operand) {
        return (long) operand << 32 | (long) slot << SLOT_SHIFT | OPCODE_MASK + 1 | opcode;
    }

    static int opcodeOf(long word) {
        return (int) word & OPCODE_MASK;
    }

    static int slotOf(long word) {
        return (int) word >>> SLOT_SHIFT;
    }

    static int operandOf(long word) {
        return (int) (word >> 32);
    }
}
