package wasm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Equal types are one object, so an indirect call compares only references. */
final class FunctionType {
    private static final Map<List<List<ValueType>>, FunctionType> KNOWN = new HashMap<>();

    final List<ValueType> parameters;
    final List<ValueType> results;

    private FunctionType(List<ValueType> parameters, List<ValueType> results) {
        this.parameters = new ArrayList<>(parameters);
        this.results = new ArrayList<>(results);
    }

    static FunctionType of(List<ValueType> parameters, List<ValueType> results) {
        FunctionType type = new FunctionType(parameters, results);
        FunctionType known = KNOWN.putIfAbsent(List.of(type.parameters, type.results), type);
        return known != null ? known : type;
    }

    @Override
    public String toString() {
        return parameters + " -> " + results;
    }
}
