package wasm;

import static wasm.ValueType.FUNCREF;
import static wasm.ValueType.I32;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import wasm.OperandStack.Block;

/** Validates a function's body, and writes it as a Code. What cannot run is written too, but nothing leads there. */
final class BodyDecoder {
    private static final int MOST_LOCALS = 50_000;
    private static final List<ValueType> THREE_INTS = List.of(I32, I32, I32);

    private final Module module;
    private final Reader in;
    private final CodeWriter out = new CodeWriter();
    private final List<ValueType> locals;
    private final OperandStack stack;

    private BodyDecoder(Module module, FunctionType type, Reader in) {
        this.module = module;
        this.in = in;
        out.offset = in.offset();
        locals = new ArrayList<>(type.parameters);
        for (int groups = in.count(); groups > 0; groups--) {
            long count = in.u32();
            if (locals.size() + count > MOST_LOCALS) throw in.error("too many locals");
            for (ValueType local = in.valueType(); count > 0; count--) locals.add(local);
        }
        for (int slot = 0; slot < locals.size(); slot++) out.reserve(slot, locals.get(slot));
        stack = new OperandStack(out, locals.size());
    }

    static Code decode(Module module, FunctionType type, Reader in) {
        return new BodyDecoder(module, type, in).decode(type);
    }

    /** The bits of a constant. */
    static long number(Reader in, ValueType type) {
        return switch (type) {
            case I32 -> in.signed(32);
            case I64 -> in.signed(64);
            case F32 -> (int) in.fixed(4);
            default -> in.fixed(8);
        };
    }

    private Code decode(FunctionType type) {
        transfer(Op.RECEIVE, type.parameters, 0, false);
        stack.open(Op.BLOCK, FunctionType.of(List.of(), type.results));
        while (!stack.blocks.isEmpty()) {
            out.offset = in.offset();
            decodeInstruction(in.u8());
        }
        if (!in.isAtEnd()) throw in.error("code follows the end of the function");
        transfer(Op.SEND, type.results, locals.size(), true);
        out.add(Op.RETURN, 0, 0);
        return out.finish(locals);
    }

    private void transfer(int opcode, List<ValueType> types, int firstSlot, boolean areResults) {
        for (int i = 0; i < types.size(); i++)
            out.add(opcode + types.get(i).kind, firstSlot + i, areResults ? Transfer.placeOfResult(i) : i);
    }

    /** An instruction with operands and a result, which may be null, of these types. */
    private void plain(int opcode, List<ValueType> operands, ValueType result, int operand) {
        stack.pop(operands);
        out.add(opcode, stack.freeSlot(), operand);
        if (result != null) stack.push(result);
    }

    private void decodeInstruction(int opcode) {
        switch (opcode) {
            case Op.UNREACHABLE -> {
                out.add(opcode, 0, 0);
                stack.markUnreachable();
            }
            case Op.NOP -> {}
            case Op.BLOCK, Op.LOOP, Op.IF -> openBlock(opcode);
            case Op.ELSE -> decodeElse();
            case Op.END -> closeBlock();
            case Op.BR, Op.RETURN -> {
                branchTo(opcode == Op.BR ? target() : stack.blocks.get(0));
                stack.markUnreachable();
            }
            case Op.BR_IF -> decodeConditionalBranch();
            case Op.BR_TABLE -> decodeTable();
            case Op.CALL, Op.CALL_INDIRECT -> decodeCall(opcode);
            case Op.DROP -> clear(stack.pop((ValueType) null), stack.freeSlot());
            case Op.SELECT, Op.SELECT_TYPED -> decodeSelect(opcode == Op.SELECT_TYPED);
            case Op.LOCAL_GET, Op.LOCAL_SET, Op.LOCAL_TEE -> decodeLocal(opcode);
            case Op.GLOBAL_GET, Op.GLOBAL_SET -> decodeGlobal(opcode);
            case Op.I32_CONST, Op.I64_CONST, Op.F32_CONST, Op.F64_CONST -> {
                ValueType type = ValueType.values()[opcode - Op.I32_CONST];
                long bits = number(in, type);
                plain(opcode, List.of(), type, (int) bits);
                if (opcode == Op.I64_CONST || opcode == Op.F64_CONST) out.extend((int) (bits >> 32));
            }
            case Op.REF_NULL -> plain(Op.CLEAR + FUNCREF.kind, List.of(), in.referenceType(), 0);
            case Op.REF_IS_NULL -> {
                ValueType type = stack.pop((ValueType) null);
                if (type != null && !type.isReference()) throw stack.error("type mismatch: expected a reference");
                plain(opcode, List.of(), I32, 0);
            }
            case Op.REF_FUNC -> {
                int index = in.index(module.functions.size(), "function");
                if (!module.declaredFunctions.contains(index)) throw stack.error("undeclared function reference");
                plain(opcode, List.of(), FUNCREF, index);
            }
            case Op.PREFIX -> {
                long second = in.u32();
                if (second > Op.TABLE_FILL - Op.FIRST_PREFIXED) throw stack.error("illegal opcode 0xfc " + second);
                decodeOther(Op.FIRST_PREFIXED + (int) second);
            }
            case Op.SIMD_PREFIX -> throw stack.error("SIMD is not supported");
            default -> decodeOther(opcode < Op.FIRST_PREFIXED ? opcode : -opcode);
        }
    }

    private void clear(ValueType type, int slot) {
        if (type != null) out.add(Op.CLEAR + type.kind, slot, 0);
    }

    private FunctionType blockType() {
        if (in.peek() == 0x40) {
            in.u8();
            return FunctionType.of(List.of(), List.of());
        }
        if (in.peek() >> 6 == 1) return FunctionType.of(List.of(), List.of(in.valueType()));
        long index = in.signed(33);
        if (index < 0 || index >= module.types.size()) throw stack.error("unknown type " + index);
        return module.types.get((int) index);
    }

    private void openBlock(int opcode) {
        FunctionType type = blockType();
        if (opcode == Op.IF) stack.pop(I32);
        int condition = stack.freeSlot();
        stack.pop(type.parameters);
        Block block = stack.open(opcode, type);
        if (opcode == Op.LOOP) out.bind(block.label);
        if (opcode == Op.IF) out.jump(Op.IF, condition, block.otherwise = new CodeWriter.Label());
    }

    private void decodeElse() {
        Block block = stack.innermost();
        if (block.otherwise == null) throw stack.error("else without if");
        stack.finishArm();
        out.jump(Op.BR, 0, block.label);
        out.bind(block.otherwise);
        block.otherwise = null;
        block.isUnreachable = false;
        stack.push(block.type.parameters);
    }

    private void closeBlock() {
        Block block = stack.innermost();
        stack.finishArm();
        if (block.otherwise != null) {
            if (!block.type.parameters.equals(block.type.results)) throw stack.error("type mismatch: else is missing");
            out.bind(block.otherwise);
        }
        if (block.opcode != Op.LOOP) out.bind(block.label);
        stack.blocks.remove(stack.blocks.size() - 1);
        stack.push(block.type.results);
    }

    private Block target() {
        return stack.blocks.get(stack.blocks.size() - 1 - in.index(stack.blocks.size(), "label"));
    }

    /** Moves the values that the branch carries down to the block's own height, and jumps. */
    private void branchTo(Block block) {
        List<ValueType> carried = block.carried();
        stack.expect(carried);
        int first = stack.height() - carried.size();
        for (int height = block.height; height < first; height++) clear(stack.typeAt(height), stack.slotAt(height));
        for (int i = 0; i < carried.size() && first != block.height; i++) {
            out.reserve(stack.slotAt(block.height + i), carried.get(i));
            out.add(Op.MOVE + carried.get(i).kind, stack.slotAt(block.height + i), stack.slotAt(first + i));
        }
        out.jump(Op.BR, 0, block.label);
    }

    private void decodeConditionalBranch() {
        Block block = target();
        stack.pop(I32);
        int condition = stack.freeSlot();
        stack.pop(block.carried());
        boolean needsNoMoves = stack.height() == block.height;
        stack.push(block.carried());
        if (needsNoMoves) {
            out.jump(Op.BR_IF, condition, block.label);
            return;
        }
        CodeWriter.Label notTaken = new CodeWriter.Label();
        out.jump(Op.IF, condition, notTaken);
        branchTo(block);
        out.bind(notTaken);
    }

    /** Each target gets a branch of its own behind the instruction, and the default's is first. */
    private void decodeTable() {
        Block[] targets = new Block[in.count()];
        for (int i = 0; i < targets.length; i++) targets[i] = target();
        Block otherwise = target();
        stack.pop(I32);
        int[] table = out.addTable(stack.freeSlot(), targets.length);
        Map<Block, Integer> branches = new HashMap<>(Map.of(otherwise, out.pc()));
        branchTo(otherwise);
        for (int i = 0; i < targets.length; i++) {
            if (targets[i].carried().size() != otherwise.carried().size())
                throw stack.error("type mismatch: the targets take different numbers of values");
            if (branches.putIfAbsent(targets[i], out.pc()) == null) branchTo(targets[i]);
            table[i] = branches.get(targets[i]);
        }
        stack.markUnreachable();
    }

    private void decodeCall(int opcode) {
        boolean isDirect = opcode == Op.CALL;
        List<FunctionType> types = isDirect ? module.functions : module.types;
        int index = in.index(types.size(), isDirect ? "function" : "type");
        int table = isDirect ? 0 : table();
        if (!isDirect && elementOf(table) != FUNCREF) throw stack.error("type mismatch: the table holds no functions");
        if (!isDirect) stack.pop(I32);
        int selector = stack.freeSlot();
        FunctionType type = types.get(index);
        stack.pop(type.parameters);
        transfer(Op.SEND, type.parameters, stack.freeSlot(), false);
        out.add(opcode, selector, index);
        if (!isDirect) out.extend(table);
        transfer(Op.RECEIVE, type.results, stack.freeSlot(), true);
        stack.push(type.results);
    }

    private void decodeSelect(boolean isTyped) {
        List<ValueType> declared = isTyped ? in.valueTypes() : null;
        if (isTyped && declared.size() != 1) throw stack.error("invalid result arity");
        stack.pop(I32);
        ValueType type = isTyped ? declared.get(0) : null;
        for (int i = 0; i < 2; i++) {
            ValueType found = stack.pop(type);
            if (type == null) type = found;
        }
        if (!isTyped && type != null && type.isReference()) throw stack.error("type mismatch: select needs a type");
        if (type != null) out.add(Op.CHOOSE + type.kind, stack.freeSlot(), 0);
        stack.push(type);
    }

    private void decodeLocal(int opcode) {
        int local = in.index(locals.size(), "local");
        ValueType type = locals.get(local);
        if (opcode == Op.LOCAL_GET) {
            out.add(Op.COPY + type.kind, stack.freeSlot(), local);
        } else {
            stack.pop(type);
            out.add((opcode == Op.LOCAL_SET ? Op.MOVE : Op.COPY) + type.kind, local, stack.freeSlot());
        }
        if (opcode != Op.LOCAL_SET) stack.push(type);
    }

    private void decodeGlobal(int opcode) {
        int index = in.index(module.globals.size(), "global");
        Module.GlobalType global = module.globals.get(index);
        if (opcode == Op.GLOBAL_GET) {
            plain(Op.GET_GLOBAL + global.type().kind, List.of(), global.type(), index);
            return;
        }
        if (!global.isMutable()) throw stack.error("global is immutable");
        plain(Op.SET_GLOBAL + global.type().kind, List.of(global.type()), null, index);
    }

    private int table() {
        return in.index(module.tables.size(), "table");
    }

    private ValueType elementOf(int table) {
        return module.tables.get(table).element();
    }

    /** Reads so many bytes that name the memory. */
    private void requireMemory(int bytes) {
        for (int i = 0; i < bytes; i++) in.flag(0, "zero byte expected");
        if (module.memories.isEmpty()) throw stack.error("unknown memory 0");
    }

    private int dataSegment() {
        if (module.dataCount < 0) throw stack.error("data count section required");
        return in.index((int) Math.min(module.dataCount, Integer.MAX_VALUE), "data segment");
    }

    /** The instructions on numbers, memory and tables. A negative opcode is a byte that the binary format does not use. */
    private void decodeOther(int opcode) {
        switch (opcode) {
            case Op.MEMORY_SIZE, Op.MEMORY_GROW -> {
                requireMemory(1);
                plain(opcode, opcode == Op.MEMORY_GROW ? List.of(I32) : List.of(), I32, 0);
            }
            case Op.MEMORY_INIT, Op.MEMORY_COPY, Op.MEMORY_FILL -> {
                int segment = opcode == Op.MEMORY_INIT ? dataSegment() : 0;
                requireMemory(opcode == Op.MEMORY_COPY ? 2 : 1);
                plain(opcode, THREE_INTS, null, segment);
            }
            case Op.DATA_DROP -> plain(opcode, List.of(), null, dataSegment());
            case Op.ELEM_DROP -> plain(opcode, List.of(), null, in.index(module.elements.size(), "elem segment"));
            case Op.TABLE_INIT -> {
                int segment = in.index(module.elements.size(), "elem segment");
                copyElements(opcode, table(), segment, module.elements.get(segment).type());
            }
            case Op.TABLE_COPY -> {
                int target = table();
                int source = table();
                copyElements(opcode, target, source, elementOf(source));
            }
            case Op.TABLE_GET, Op.TABLE_SET, Op.TABLE_GROW, Op.TABLE_SIZE, Op.TABLE_FILL -> accessTable(opcode, table());
            default -> decodeNumeric(opcode);
        }
    }

    private void copyElements(int opcode, int table, int source, ValueType type) {
        if (elementOf(table) != type) throw stack.error("type mismatch: the table holds other references");
        plain(opcode, THREE_INTS, null, table);
        out.extend(source);
    }

    private void accessTable(int opcode, int table) {
        ValueType element = elementOf(table);
        switch (opcode) {
            case Op.TABLE_GET -> plain(opcode, List.of(I32), element, table);
            case Op.TABLE_SET -> plain(opcode, List.of(I32, element), null, table);
            case Op.TABLE_GROW -> plain(opcode, List.of(element, I32), I32, table);
            case Op.TABLE_SIZE -> plain(opcode, List.of(), I32, table);
            default -> plain(opcode, List.of(I32, element, I32), null, table);
        }
    }

    private void decodeNumeric(int opcode) {
        Signatures.Signature signature = Signatures.of(opcode);
        if (signature == null) throw stack.error("illegal opcode 0x" + Integer.toHexString(Math.abs(opcode)));
        long offset = 0;
        if (signature.width() != 0) {
            long alignment = in.u32();
            offset = in.u32();
            requireMemory(0);
            if (alignment > Integer.numberOfTrailingZeros(signature.width()))
                throw stack.error("alignment must not be larger than natural");
        }
        plain(opcode, signature.operands(), signature.result(), (int) offset);
    }
}
