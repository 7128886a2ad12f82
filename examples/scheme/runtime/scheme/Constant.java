package scheme;

import hunch.Speculation.ForceInline;

/** A value that is known by its identity alone. */
public final class Constant {
    public static final Constant TRUE = new Constant("#t");
    public static final Constant FALSE = new Constant("#f");
    public static final Constant NIL = new Constant("()");
    public static final Constant UNSPECIFIED = new Constant("#<unspecified>");

    final String text;

    private Constant(String text) { this.text = text; }

    @ForceInline public static Object of(boolean truth) { return truth ? TRUE : FALSE; }
}
