package wasm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A module that has been decoded and validated. In each list of entities, the imported ones come first. */
final class Module {
    enum Kind { FUNCTION, TABLE, MEMORY, GLOBAL }

    /** `maximum` is -1 if there is none. */
    record Limits(long minimum, long maximum) {
        boolean admit(long size, long otherMaximum) {
            return size >= minimum && (maximum < 0 || otherMaximum >= 0 && otherMaximum <= maximum);
        }
    }

    record TableType(ValueType element, Limits limits) {}

    record GlobalType(ValueType type, boolean isMutable) {}

    record Import(String module, String name, Kind kind, int index) {}

    record Export(Kind kind, int index) {}

    /** A constant expression: its one instruction, with the bits of a number or an index. */
    record Constant(int opcode, long operand) {}

    /** `offset` is null unless the segment is active. */
    record Elements(ValueType type, List<Constant> items, int table, Constant offset, boolean isPassive) {}

    record Data(byte[] bytes, Constant offset) {}

    final String file;
    final List<FunctionType> types = new ArrayList<>();
    final List<Import> imports = new ArrayList<>();
    final List<FunctionType> functions = new ArrayList<>();
    final List<TableType> tables = new ArrayList<>();
    final List<Limits> memories = new ArrayList<>();
    final List<GlobalType> globals = new ArrayList<>();
    final List<Constant> initializers = new ArrayList<>();
    final Map<String, Export> exports = new LinkedHashMap<>();
    final List<Elements> elements = new ArrayList<>();
    final List<Code> bodies = new ArrayList<>();
    final List<Data> data = new ArrayList<>();
    final Map<Integer, String> functionNames = new HashMap<>();
    /** The functions that code may take a reference to. */
    final Set<Integer> declaredFunctions = new HashSet<>();
    /** Each is -1 if its section is absent. */
    int start = -1;
    long dataCount = -1;

    Module(String file) {
        this.file = file;
    }
}
