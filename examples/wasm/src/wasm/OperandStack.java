package wasm;

import java.util.ArrayList;
import java.util.List;

/** The types on the operand stack, and the blocks that are open, at the instruction that is being validated. */
final class OperandStack {
    static final class Block {
        final int opcode;
        final FunctionType type;
        /** That of the stack below its parameters. */
        final int height;
        /** Where a branch to it goes. */
        final CodeWriter.Label label = new CodeWriter.Label();
        /** Of an `if`: where it goes if its condition is zero. */
        CodeWriter.Label otherwise;
        /** Its code from here on cannot run, so any operands may be taken from nowhere. */
        boolean isUnreachable;

        Block(int opcode, FunctionType type, int height) {
            this.opcode = opcode;
            this.type = type;
            this.height = height;
        }

        List<ValueType> carried() {
            return opcode == Op.LOOP ? type.parameters : type.results;
        }
    }

    final List<Block> blocks = new ArrayList<>();

    private final CodeWriter out;
    private final int firstSlot;
    /** Null stands for any type. */
    private final List<ValueType> types = new ArrayList<>();

    OperandStack(CodeWriter out, int firstSlot) {
        this.out = out;
        this.firstSlot = firstSlot;
    }

    ModuleException error(String problem) {
        return new ModuleException(out.offset, problem);
    }

    int height() {
        return types.size();
    }

    int slotAt(int height) {
        return firstSlot + height;
    }

    /** That of the next value to be pushed. */
    int freeSlot() {
        return slotAt(height());
    }

    ValueType typeAt(int height) {
        return types.get(height);
    }

    Block innermost() {
        return blocks.get(blocks.size() - 1);
    }

    void push(ValueType type) {
        if (freeSlot() >= Code.MOST_SLOTS) throw error("the operand stack is too deep");
        if (type != null) out.reserve(freeSlot(), type);
        types.add(type);
    }

    void push(List<ValueType> pushed) {
        for (ValueType type : pushed) push(type);
    }

    /** `wanted` may be null too. */
    ValueType pop(ValueType wanted) {
        if (height() == innermost().height) {
            if (innermost().isUnreachable) return null;
            throw error("type mismatch: " + (wanted != null ? wanted : "an operand") + " is missing");
        }
        ValueType found = types.remove(height() - 1);
        if (found != null && wanted != null && found != wanted)
            throw error("type mismatch: expected " + wanted + ", but found " + found);
        return found;
    }

    void pop(List<ValueType> wanted) {
        for (int i = wanted.size() - 1; i >= 0; i--) pop(wanted.get(i));
    }

    /** Checks the top values, and leaves them as they are. */
    void expect(List<ValueType> wanted) {
        ValueType[] found = new ValueType[wanted.size()];
        for (int i = found.length - 1; i >= 0; i--) found[i] = pop(wanted.get(i));
        for (ValueType type : found) push(type);
    }

    /** The block's parameters have been popped. */
    Block open(int opcode, FunctionType type) {
        blocks.add(new Block(opcode, type, height()));
        push(type.parameters);
        return innermost();
    }

    /** Checks and pops the results of the innermost block, or of one arm of it. */
    void finishArm() {
        pop(innermost().type.results);
        if (height() != innermost().height) throw error("type mismatch: values are left at the end of a block");
    }

    void markUnreachable() {
        types.subList(innermost().height, height()).clear();
        innermost().isUnreachable = true;
    }
}
