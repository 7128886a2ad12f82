package wasm;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Decodes and validates a module's sections. */
final class ModuleParser {
    private static final long MAGIC = 0x6D736100;
    /** The ids of the sections, in the order in which they must come. */
    private static final List<Integer> ORDER = List.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 10, 11);

    private final Module module;
    private int importedFunctions;
    private int importedGlobals;

    private ModuleParser(String file) {
        module = new Module(file);
    }

    static Module parse(String file, byte[] bytes) {
        return new ModuleParser(file).parse(new Reader(bytes));
    }

    private Module parse(Reader in) {
        if (in.fixed(4) != MAGIC) throw new ModuleException(0, "magic header not detected");
        if (in.fixed(4) != 1) throw new ModuleException(4, "unknown binary version");
        int latest = -1;
        while (!in.isAtEnd()) {
            int start = in.offset();
            int id = in.flag(12, "malformed section id");
            Reader section = in.sized();
            if (id == 0) {
                if (section.name().equals("name")) parseNames(section);
                continue;
            }
            if (ORDER.indexOf(id) <= latest) throw new ModuleException(start, "section out of order");
            latest = ORDER.indexOf(id);
            parseSection(id, section);
            if (!section.isAtEnd()) throw section.error("section size mismatch");
        }
        if (importedFunctions + module.bodies.size() != module.functions.size())
            throw in.error("function and code section have inconsistent lengths");
        if (module.dataCount >= 0 && module.dataCount != module.data.size())
            throw in.error("data count and data section have inconsistent lengths");
        return module;
    }

    private void parseSection(int id, Reader in) {
        if (id == 8) {
            parseStart(in);
        } else if (id == 12) {
            module.dataCount = in.u32();
        } else {
            for (int left = in.count(); left > 0; left--) parseEntry(id, in);
        }
    }

    private void parseEntry(int section, Reader in) {
        switch (section) {
            case 1 -> module.types.add(functionType(in));
            case 2 -> parseImport(in);
            case 3 -> declare(Module.Kind.FUNCTION, in);
            case 4 -> declare(Module.Kind.TABLE, in);
            case 5 -> declare(Module.Kind.MEMORY, in);
            case 6 -> module.initializers.add(constant(in, module.globals.get(declare(Module.Kind.GLOBAL, in)).type()));
            case 7 -> parseExport(in);
            case 9 -> parseElements(in);
            case 10 -> parseBody(in);
            default -> parseData(in);
        }
    }

    private static FunctionType functionType(Reader in) {
        int start = in.offset();
        if (in.u8() != 0x60) throw new ModuleException(start, "malformed function type");
        FunctionType type = FunctionType.of(in.valueTypes(), in.valueTypes());
        if (Math.max(type.parameters.size(), type.results.size()) > Transfer.MOST_VALUES)
            throw new ModuleException(start, "more than " + Transfer.MOST_VALUES + " parameters or results");
        return type;
    }

    private List<?> entities(Module.Kind kind) {
        return switch (kind) {
            case FUNCTION -> module.functions;
            case TABLE -> module.tables;
            case MEMORY -> module.memories;
            case GLOBAL -> module.globals;
        };
    }

    /** Reads the type of a new entity, and returns its index. */
    private int declare(Module.Kind kind, Reader in) {
        switch (kind) {
            case FUNCTION -> module.functions.add(module.types.get(in.index(module.types.size(), "type")));
            case TABLE -> module.tables.add(new Module.TableType(in.referenceType(), limits(in, 0xFFFFFFFFL)));
            case MEMORY -> {
                if (!module.memories.isEmpty()) throw in.error("multiple memories");
                module.memories.add(limits(in, Memory.MOST_PAGES));
            }
            case GLOBAL -> module.globals.add(new Module.GlobalType(in.valueType(), in.flag(1, "malformed mutability") == 1));
        }
        return entities(kind).size() - 1;
    }

    private static Module.Limits limits(Reader in, long highest) {
        int start = in.offset();
        boolean hasMaximum = in.flag(1, "malformed limits flags") == 1;
        Module.Limits limits = new Module.Limits(in.u32(), hasMaximum ? in.u32() : -1);
        if (Math.max(limits.minimum(), limits.maximum()) > highest)
            throw new ModuleException(start, "memory size must be at most 65536 pages (4GiB)");
        if (hasMaximum && limits.minimum() > limits.maximum())
            throw new ModuleException(start, "size minimum must not be greater than maximum");
        return limits;
    }

    private void parseImport(Reader in) {
        String from = in.name();
        String name = in.name();
        Module.Kind kind = Module.Kind.values()[in.flag(3, "malformed import kind")];
        module.imports.add(new Module.Import(from, name, kind, declare(kind, in)));
        importedFunctions = module.functions.size();
        importedGlobals = module.globals.size();
    }

    private void parseExport(Reader in) {
        int start = in.offset();
        String name = in.name();
        Module.Kind kind = Module.Kind.values()[in.flag(3, "malformed export kind")];
        int index = in.index(entities(kind).size(), kind.name().toLowerCase(Locale.ROOT));
        if (module.exports.put(name, new Module.Export(kind, index)) != null)
            throw new ModuleException(start, "duplicate export name");
        if (kind != Module.Kind.FUNCTION) return;
        module.declaredFunctions.add(index);
        module.functionNames.putIfAbsent(index, name);
    }

    private void parseStart(Reader in) {
        int start = in.offset();
        module.start = in.index(module.functions.size(), "function");
        if (module.functions.get(module.start) != FunctionType.of(List.of(), List.of()))
            throw new ModuleException(start, "the start function must take and give nothing");
    }

    private Module.Constant functionReference(Reader in) {
        int index = in.index(module.functions.size(), "function");
        module.declaredFunctions.add(index);
        return new Module.Constant(Op.REF_FUNC, index);
    }

    private Module.Constant constant(Reader in, ValueType wanted) {
        int start = in.offset();
        int opcode = in.u8();
        ValueType type = opcode == Op.REF_NULL ? in.referenceType() : ValueType.FUNCREF;
        long operand = 0;
        if (opcode >= Op.I32_CONST && opcode <= Op.F64_CONST) {
            type = ValueType.values()[opcode - Op.I32_CONST];
            operand = BodyDecoder.number(in, type);
        } else if (opcode == Op.REF_FUNC) {
            operand = functionReference(in).operand();
        } else if (opcode == Op.GLOBAL_GET) {
            operand = in.index(importedGlobals, "global");
            Module.GlobalType global = module.globals.get((int) operand);
            if (global.isMutable()) throw new ModuleException(start, "constant expression required");
            type = global.type();
        } else if (opcode != Op.REF_NULL) {
            throw new ModuleException(start, opcode == Op.END ? "type mismatch" : "constant expression required");
        }
        if (in.u8() != Op.END || type != wanted)
            throw new ModuleException(start, "type mismatch: one constant " + wanted + " is required");
        return new Module.Constant(opcode, operand);
    }

    private void parseElements(Reader in) {
        int start = in.offset();
        long form = in.u32();
        if (form > 7) throw new ModuleException(start, "malformed elements segment kind");
        boolean isActive = (form & 1) == 0;
        boolean hasExpressions = (form & 4) != 0;
        int table = (form & 3) == 2 ? in.index(module.tables.size(), "table") : 0;
        if (isActive && module.tables.isEmpty()) throw new ModuleException(start, "unknown table 0");
        Module.Constant offset = isActive ? constant(in, ValueType.I32) : null;
        ValueType type = ValueType.FUNCREF;
        if ((form & 3) != 0 && hasExpressions) type = in.referenceType();
        if ((form & 3) != 0 && !hasExpressions) in.flag(0, "malformed element kind");
        if (isActive && module.tables.get(table).element() != type) throw new ModuleException(start, "type mismatch");
        List<Module.Constant> items = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) items.add(hasExpressions ? constant(in, type) : functionReference(in));
        module.elements.add(new Module.Elements(type, items, table, offset, (form & 3) == 1));
    }

    private void parseBody(Reader in) {
        int index = importedFunctions + module.bodies.size();
        if (index == module.functions.size()) throw in.error("function and code section have inconsistent lengths");
        module.bodies.add(BodyDecoder.decode(module, module.functions.get(index), in.sized()));
    }

    private void parseData(Reader in) {
        int start = in.offset();
        long form = in.u32();
        if (form > 2) throw new ModuleException(start, "malformed data segment kind");
        if (form == 2) in.index(module.memories.size(), "memory");
        if (form == 0 && module.memories.isEmpty()) throw new ModuleException(start, "unknown memory 0");
        Module.Constant offset = form != 1 ? constant(in, ValueType.I32) : null;
        module.data.add(new Module.Data(in.byteVector(), offset));
    }

    private void parseNames(Reader in) {
        try {
            while (!in.isAtEnd()) {
                int kind = in.u8();
                Reader names = in.sized();
                for (int left = kind == 1 ? names.count() : 0; left > 0; left--)
                    module.functionNames.put((int) names.u32(), names.name());
            }
        } catch (ModuleException e) {
            // The specification lets no fault in a custom section spoil the module.
        }
    }
}
