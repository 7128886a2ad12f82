package wasm;

/** Ends the run of a module. The messages are those of the specification's tests. */
final class Trap extends RuntimeException {
    private static final long serialVersionUID = 1;

    Trap(String reason) {
        super(reason, null, false, false);
    }
}
