package dev.pakfs.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * One self-contained page: fixed markup, styles and scripts from this package's resources, and data as JSON. Names
 * reach the page only in that data, and its policy lets nothing load or run but what is written here.
 */
public final class HtmlPage {
    private static final List<String> COMMON = List.of("page.css", "page.js");

    // Gson escapes "<" by default, which keeps a name from closing the script element.
    private static final Gson GSON = new Gson();

    private HtmlPage() {}

    /**
     * Writes the page, whole or not at all.
     *
     * @param resources {@code .html} for the body, {@code .css} and {@code .js}; each kind is joined in order
     * @param data what the scripts find in their constant {@code data}, as JSON without null fields
     */
    public static void write(Path target, String title, List<String> resources, Object data) throws PakfsException {
        List<String> all = new ArrayList<>(COMMON);
        all.addAll(resources);
        TextOutput.save(target, out -> {
            String style = join(all, ".css");
            String script = join(all, ".js");
            out.write("""
                    <!DOCTYPE html>
                    <html lang="en">
                    <meta charset="utf-8">
                    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src %s; script-src %s">
                    <meta name="viewport" content="width=device-width, initial-scale=1">
                    <title>%s</title>
                    <style>%s</style>
                    <noscript>This page draws itself with JavaScript, which is turned off.</noscript>
                    %s<script id="data" type="application/json">""".formatted(hash(style), hash(script), escape(title), style, join(all, ".html")));
            JsonStreams.write(GSON, data, out);
            out.write("</script>\n<script>" + script + "</script>\n</html>\n");
        });
    }

    private static String join(List<String> resources, String extension) throws IOException {
        var text = new StringBuilder();
        for (String name : resources) {
            if (name.endsWith(extension)) {
                try (InputStream in = Objects.requireNonNull(HtmlPage.class.getResourceAsStream(name), name)) {
                    text.append(new String(in.readAllBytes(), UTF_8));
                }
            }
        }
        // A browser hashes the text after it has made every line end in LF.
        return text.toString().replace("\r\n", "\n");
    }

    private static String hash(String text) {
        return "'sha256-" + Base64.getEncoder().encodeToString(DigestUtils.sha256(text)) + "'";
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
