package scheme;

/** A call of dynamic-wind whose body has not ended. */
public final class Wind {
    static Wind innermost;

    private final Procedure before;
    private final Procedure after;
    private final Wind outer = innermost;
    private final int depth = depthOf(outer) + 1;

    private Wind(Procedure before, Procedure after) {
        this.before = before;
        this.after = after;
    }

    public static Object dynamicWind(Object before, Object body, Object after) {
        Wind wind = new Wind(Check.procedure(before), Check.procedure(after));
        travelTo(wind);
        Object result = Check.procedure(body).call0();
        travelTo(wind.outer);
        return result;
    }

    /** Leaves the winds that do not enclose the target, and enters those that do. */
    static void travelTo(Wind target) {
        while (innermost != target && depthOf(innermost) >= depthOf(target)) {
            Wind left = innermost;
            innermost = left.outer;
            left.after.call0();
        }
        if (innermost == target) return;
        travelTo(target.outer);
        target.before.call0();
        innermost = target;
    }

    private static int depthOf(Wind wind) { return wind == null ? 0 : wind.depth; }
}
