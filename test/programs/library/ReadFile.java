// Writes a file in the working directory, and reads it back through FileReader by characters and by lines.
// STATS(tier4): compilations.total >= 1
import java.io.BufferedReader;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileReader;
import java.io.FileWriter;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;

public class ReadFile {
    static long classify(long hash, int c) {
        return c < 128 ? hash * 31 + c : hash ^ (long) c << 20;
    }

    public static void main(String[] args) throws IOException {
        File file = new File("read file.txt");
        try (Writer writer = new FileWriter(file, StandardCharsets.UTF_8)) {
            for (int i = 0; i < 1500; i++) {
                writer.write("line " + i * i + (i % 3 == 0 ? "\r\n" : "\n"));
            }
            writer.write("caf\u00e9 \u20ac \ud83d\ude00");
        }
        System.out.println(file.exists() + " " + file.length());

        long hash = 0;
        try (Reader reader = new FileReader(file, StandardCharsets.UTF_8)) {
            char[] buffer = new char[777];
            for (int count; (count = reader.read(buffer)) >= 0; ) {
                for (int i = 0; i < count; i++) {
                    hash = classify(hash, buffer[i]);
                }
            }
        }
        System.out.println(hash);

        BufferedReader lines = new BufferedReader(new FileReader(file.getPath()));
        long sum = 0;
        for (String line; (line = lines.readLine()) != null && line.startsWith("line "); ) {
            sum += Long.parseLong(line.substring(5));
        }
        lines.close();
        System.out.println(sum + " " + file.delete());
        try {
            lines.read();
        } catch (IOException e) {
            System.out.println(e);
        }
        try {
            new FileReader(file).close();
        } catch (FileNotFoundException e) {
            System.out.println(e);
        }
    }
}
