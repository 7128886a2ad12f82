package scheme;

import hunch.Speculation.DontInline;

/** An error, which ends the form at top level. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    Failure(String message) { super(message); }

    @DontInline static Failure expected(String what, Object found) {
        return new Failure("expected " + what + ", but got " + Printer.summarize(found));
    }
}
