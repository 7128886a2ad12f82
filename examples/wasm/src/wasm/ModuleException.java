package wasm;

/** A module cannot be used: it is malformed, it is invalid, or its imports cannot be given. */
final class ModuleException extends RuntimeException {
    private static final long serialVersionUID = 1;

    ModuleException(String problem) {
        super(problem);
    }

    ModuleException(int offset, String problem) {
        super(String.format("at offset %d (0x%x): %s", offset, offset, problem));
    }
}
