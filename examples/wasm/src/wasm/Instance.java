package wasm;

import hunch.Speculation.Stable;
import java.util.List;

/** A module with its imports, and with tables, a memory and globals of its own. */
final class Instance {
    /** Gives a Function, a Table, a Memory or a Global, or else null. `type` is that of a function that is asked for. */
    interface Imports {
        Object find(String module, String name, FunctionType type);
    }

    @Stable("file") final String file;
    @Stable("types") final FunctionType[] types;
    @Stable("functions") final Function[] functions;
    @Stable("tables") final Table[] tables;
    @Stable("globals") final Global[] globals;
    /** An empty one, if the module has none. */
    @Stable("memory") final Memory memory;
    /** One that has been dropped is empty. */
    final Object[][] elementSegments;
    final byte[][] dataSegments;

    private final Module module;

    /** Runs none of the module's code. */
    Instance(Module module, Imports imports) {
        this.module = module;
        file = module.file;
        types = module.types.toArray(new FunctionType[0]);
        functions = new Function[module.functions.size()];
        tables = new Table[module.tables.size()];
        globals = new Global[module.globals.size()];
        elementSegments = new Object[module.elements.size()][];
        dataSegments = new byte[module.data.size()][];

        Memory imported = null;
        for (Module.Import wanted : module.imports) {
            Object given = link(wanted, imports);
            switch (wanted.kind()) {
                case FUNCTION -> functions[wanted.index()] = (Function) given;
                case TABLE -> tables[wanted.index()] = (Table) given;
                case MEMORY -> imported = (Memory) given;
                case GLOBAL -> globals[wanted.index()] = (Global) given;
            }
        }
        memory = imported != null ? imported
            : new Memory(module.memories.isEmpty() ? new Module.Limits(0, 0) : module.memories.get(0));
        defineOwnEntities();
    }

    private Object link(Module.Import wanted, Imports imports) {
        int index = wanted.index();
        FunctionType type = wanted.kind() == Module.Kind.FUNCTION ? module.functions.get(index) : null;
        Object given = imports.find(wanted.module(), wanted.name(), type);
        boolean fits = switch (wanted.kind()) {
            case FUNCTION -> given instanceof Function function && function.type == type;
            case TABLE -> given instanceof Table table && table.type.element() == module.tables.get(index).element()
                && module.tables.get(index).limits().admit(table.elements.length, table.type.limits().maximum());
            case MEMORY -> given instanceof Memory other && module.memories.get(0).admit(other.pages(), other.limits.maximum());
            case GLOBAL -> given instanceof Global global && global.type.equals(module.globals.get(index));
        };
        if (fits) return given;
        throw new ModuleException((given == null ? "unknown import " : "incompatible import type for ")
            + wanted.module() + "." + wanted.name());
    }

    private void defineOwnEntities() {
        for (int body = 0, index = functions.length - module.bodies.size(); index < functions.length; body++, index++) {
            String name = module.functionNames.getOrDefault(index, "func" + index);
            functions[index] = new Function(name, module.functions.get(index), module.bodies.get(body), this);
        }
        for (int index = 0; index < tables.length; index++)
            if (tables[index] == null) tables[index] = new Table(module.tables.get(index));
        int index = globals.length - module.initializers.size();
        for (Module.Constant initializer : module.initializers) {
            Global global = new Global(module.globals.get(index));
            if (global.type.type().isReference()) global.reference = referenceOf(initializer);
            else global.bits = numberOf(initializer);
            globals[index++] = global;
        }
        for (int i = 0; i < elementSegments.length; i++) {
            List<Module.Constant> items = module.elements.get(i).items();
            elementSegments[i] = new Object[items.size()];
            for (int item = 0; item < items.size(); item++) elementSegments[i][item] = referenceOf(items.get(item));
        }
        for (int i = 0; i < dataSegments.length; i++) dataSegments[i] = module.data.get(i).bytes();
    }

    private long numberOf(Module.Constant constant) {
        return constant.opcode() == Op.GLOBAL_GET ? globals[(int) constant.operand()].bits : constant.operand();
    }

    private Object referenceOf(Module.Constant constant) {
        if (constant.opcode() == Op.GLOBAL_GET) return globals[(int) constant.operand()].reference;
        return constant.opcode() == Op.REF_FUNC ? functions[(int) constant.operand()] : null;
    }

    /** Copies the active segments, and runs the start function. Either may trap. */
    void initialize() {
        for (int i = 0; i < elementSegments.length; i++) {
            Module.Elements segment = module.elements.get(i);
            if (segment.offset() != null)
                tables[segment.table()].copyFrom(elementSegments[i], (int) numberOf(segment.offset()), 0, segment.items().size());
            if (!segment.isPassive()) elementSegments[i] = new Object[0];
        }
        for (int i = 0; i < dataSegments.length; i++) {
            Module.Data segment = module.data.get(i);
            if (segment.offset() == null) continue;
            memory.copyFrom(segment.bytes(), (int) numberOf(segment.offset()), 0, segment.bytes().length);
            dataSegments[i] = new byte[0];
        }
        if (module.start >= 0) functions[module.start].invoke();
    }

    /** Null if there is none of that name. */
    Object export(String name) {
        Module.Export export = module.exports.get(name);
        if (export == null) return null;
        return switch (export.kind()) {
            case FUNCTION -> functions[export.index()];
            case TABLE -> tables[export.index()];
            case MEMORY -> memory;
            case GLOBAL -> globals[export.index()];
        };
    }
}
