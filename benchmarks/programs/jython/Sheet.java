/** Runs the script without Jython's own main, which would end the process. */
public class Sheet {
    public static void main(String[] args) {
        try (var python = new org.python.util.PythonInterpreter()) {
            python.set("__name__", "__main__");
            python.execfile("sheet.py");
        }
    }
}
