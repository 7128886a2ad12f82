package wasm;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Rewrites a Code so that a local is cleared once nothing will read it again.
 *
 * <p>Compiled code may hand its frame back to the interpreter at any call or loop, and cannot know which of the frame's
 * values the guest still needs. So it keeps them all, and a large function would have hundreds.
 */
final class DeadLocals {
    private static final class Block {
        final CodeWriter.Label label = new CodeWriter.Label();
        final List<Block> successors = new ArrayList<>();
        final BitSet liveIn = new BitSet();
        /** What may still hold a value on some way into the block. */
        final BitSet arriving = new BitSet();
        int start;
        int end;
    }

    private final Code code;
    private final List<ValueType> locals;
    private final Block[] blockAt;
    private final List<Block> blocks = new ArrayList<>();
    /** By pc: the local that the instruction reads or writes is not needed afterwards. */
    private final BitSet isLastUse = new BitSet();

    private DeadLocals(Code code) {
        this.code = code;
        locals = code.locals;
        blockAt = new Block[code.words.length + 1];
    }

    static Code clear(Code code) {
        DeadLocals pass = new DeadLocals(code);
        pass.findBlocks();
        while (pass.propagate()) continue;
        return pass.rewrite();
    }

    private int opcode(int pc) {
        return Code.opcodeOf(code.words[pc]);
    }

    private int operand(int pc) {
        return Code.operandOf(code.words[pc]);
    }

    private Block startBlock(int pc) {
        if (blockAt[pc] == null) blockAt[pc] = new Block();
        return blockAt[pc];
    }

    private static boolean jumps(int opcode) {
        return opcode == Op.BR || opcode == Op.BR_IF || opcode == Op.IF;
    }

    private int[] targetsOf(int pc) {
        if (opcode(pc) == Op.BR_TABLE) return code.tables[operand(pc)];
        return jumps(opcode(pc)) ? new int[] {operand(pc)} : new int[0];
    }

    private void findBlocks() {
        int size = code.words.length;
        startBlock(0);
        for (int pc = 0; pc < size; pc++) {
            int opcode = opcode(pc);
            if (!jumps(opcode) && opcode != Op.BR_TABLE && opcode != Op.UNREACHABLE && opcode != Op.RETURN) continue;
            startBlock(pc + 1);
            for (int target : targetsOf(pc)) startBlock(target);
        }
        for (int start = 0, end = 1; end <= size; end++) {
            if (blockAt[end] == null) continue;
            Block block = blockAt[start];
            block.start = start;
            block.end = start = end;
            for (int target : targetsOf(end - 1)) block.successors.add(blockAt[target]);
            int last = opcode(end - 1);
            if (last != Op.BR && last != Op.UNREACHABLE && last != Op.RETURN) block.successors.add(blockAt[end]);
            blocks.add(block);
        }
    }

    private static boolean isAmong(int opcode, int first) {
        return opcode >= first && opcode < first + ValueType.KINDS;
    }

    /** One round of the analysis, backward. Returns whether it found more to be live. */
    private boolean propagate() {
        boolean hasGrown = false;
        BitSet live = new BitSet();
        for (int index = blocks.size() - 1; index >= 0; index--) {
            Block block = blocks.get(index);
            live.clear();
            for (Block next : block.successors) live.or(next.liveIn);
            for (Block next : block.successors) next.arriving.or(live);
            for (int pc = block.end - 1; pc >= block.start; pc--) {
                int opcode = opcode(pc);
                if (!isAmong(opcode, Op.COPY) && !isAmong(opcode, Op.MOVE) && !isAmong(opcode, Op.RECEIVE)) continue;
                boolean reads = isAmong(opcode, Op.COPY) && operand(pc) < locals.size();
                int local = reads ? operand(pc) : Code.slotOf(code.words[pc]);
                if (local >= locals.size()) continue;
                isLastUse.set(pc, !live.get(local));
                live.set(local, reads);
            }
            hasGrown |= !live.equals(block.liveIn);
            block.liveIn.or(live);
        }
        return hasGrown;
    }

    private Code rewrite() {
        CodeWriter out = new CodeWriter();
        int[] newPc = new int[code.words.length];
        for (Block block : blocks) {
            out.bind(block.label);
            newPc[block.start] = out.pc();
            out.offset = code.offsets[block.start];
            block.arriving.andNot(block.liveIn);
            for (int local = block.arriving.nextSetBit(0); local >= 0; local = block.arriving.nextSetBit(local + 1))
                out.add(Op.CLEAR + locals.get(local).kind, local, 0);
            for (int pc = block.start; pc < block.end; pc++) copy(pc, out);
        }
        int[][] tables = new int[code.tables.length][];
        for (int table = 0; table < tables.length; table++) {
            tables[table] = code.tables[table].clone();
            for (int i = 0; i < tables[table].length; i++) tables[table][i] = newPc[tables[table][i]];
        }
        return out.finish(locals, tables, code.frameSizes);
    }

    private void copy(int pc, CodeWriter out) {
        int opcode = opcode(pc);
        int slot = Code.slotOf(code.words[pc]);
        out.offset = code.offsets[pc];
        if (jumps(opcode)) {
            out.jump(opcode, slot, blockAt[operand(pc)].label);
        } else if (isLastUse.get(pc) && slot >= locals.size()) {
            out.add(opcode - Op.COPY + Op.MOVE, slot, operand(pc));
        } else {
            out.add(opcode, slot, operand(pc));
            if (isLastUse.get(pc)) out.add(Op.CLEAR + locals.get(slot).kind, slot, 0);
        }
    }
}
