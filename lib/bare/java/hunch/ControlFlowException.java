package hunch;

/**
 * An exception with no stack trace, for a language's own jumps. Making one costs no more than any other object, and
 * where the throw is compiled together with its handler, it is a branch.
 */
public class ControlFlowException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ControlFlowException() {}

    public ControlFlowException(String message) {
        super(message);
    }

    @Override
    public final Throwable fillInStackTrace() {
        return this;
    }
}
