package scheme;

import java.util.HashMap;

/** There is one object for each character, so that they compare by identity. */
public final class Char {
    private static final Char[] ASCII = new Char[128];
    private static final HashMap<Fixnum, Char> OTHERS = new HashMap<>();

    static {
        for (int code = 0; code < ASCII.length; code++) ASCII[code] = new Char(code);
    }

    final int code;

    private Char(int code) { this.code = code; }

    static Char of(int code) { return code < ASCII.length ? ASCII[code] : findOther(code); }

    private static Char findOther(int code) {
        Char found = OTHERS.get(new Fixnum(code));
        if (found == null) OTHERS.put(new Fixnum(code), found = new Char(code));
        return found;
    }
}
