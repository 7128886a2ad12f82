package scheme;

import java.util.HashMap;

public final class Symbol {
    private static final HashMap<String, Symbol> ALL = new HashMap<>();

    final String name;

    Symbol(String name) { this.name = name; }

    static Symbol of(String name) {
        Symbol symbol = ALL.get(name);
        if (symbol == null) ALL.put(name, symbol = new Symbol(name));
        return symbol;
    }

    @Override public int hashCode() { return name.hashCode(); }
    @Override public boolean equals(Object other) { return this == other; }
}
