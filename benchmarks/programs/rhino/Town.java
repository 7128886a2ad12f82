import java.io.FileReader;
import java.io.IOException;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.tools.shell.Global;

/** Runs the script without Rhino's own main, which would run it again for each earlier call. */
public class Town {
    public static void main(String[] args) throws IOException {
        try (Context context = Context.enter(); FileReader script = new FileReader("town.js")) {
            context.setOptimizationLevel(9);
            context.setLanguageVersion(Context.VERSION_ES6);
            context.evaluateReader(new Global(context), script, "town.js", 1, null);
        }
    }
}
