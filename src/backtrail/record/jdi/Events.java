package backtrail.jdi;

import java.io.*;
import java.nio.charset.StandardCharsets;

/** Writes events as lines of JSON, among them whatever the program has printed. */
final class Events {
    private final OutputStream file;
    private final Reader printed;
    private final char[] buffer = new char[1 << 16];

    Events(String path, File output) throws IOException {
        file = new FileOutputStream(path, true);
        printed = new InputStreamReader(new FileInputStream(output), StandardCharsets.UTF_8);
        // A prompt must come through even while no step is taken.
        Thread pump = new Thread(() -> {
            try {
                while (true) {
                    Thread.sleep(50);
                    output();
                }
            } catch (IOException | InterruptedException stopped) {
                // The next step meets the same failure, and reports it.
            }
        });
        pump.setDaemon(true);
        pump.start();
    }

    /** Each of `fields` is already JSON. */
    synchronized void write(String kind, String... fields) throws IOException {
        String line = "[\"" + kind + "\"," + String.join(",", fields) + "]\n";
        file.write(line.getBytes(StandardCharsets.UTF_8));
    }

    synchronized void output() throws IOException {
        while (printed.ready()) {
            String text = new String(buffer, 0, printed.read(buffer));
            write("out", quote(text.replace("\r\n", "\n")));
        }
    }

    static String quote(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char symbol : text.toCharArray()) {
            if (symbol == '"' || symbol == '\\') json.append('\\').append(symbol);
            else if (symbol < ' ' || Character.isSurrogate(symbol)) json.append(String.format("\\u%04x", (int) symbol));
            else json.append(symbol);
        }
        return json.append('"').toString();
    }
}
