package dev.pakfs.tests.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.game.source.ResponseFile;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A response file, beside the files that its seeds name. */
final class ResponseTarget extends FuzzTarget {
    // Whatever could start a path from the root, from above or from the working folder.
    private static final Pattern LEAVES = Pattern.compile("(?<![a-z])[/\\\\.]|(?<![a-z]/)\\*");

    ResponseTarget(Path folder) throws IOException {
        super(folder);
        Files.createDirectories(folder.resolve("cook/sub"));
        for (String name : List.of("cook/a.ini", "cook/b c.uasset", "cook/sub/地图")) {
            Files.writeString(folder.resolve(name), name);
        }
    }

    @Override
    List<byte[]> seeds() {
        return Stream.of(
                        "\"cook/a.ini\" \"G/Config/a.ini\" -compress\r\n\"cook\\b c.uasset\" G/Content/ -Encrypt -odd\r\n",
                        "# all\ncook/* G/* -rehydrate\n\u201CG/gone\u201D -delete\n",
                        "cook/sub\ncook/a.ini\ncook/a.ini\n")
                .map(text -> text.getBytes(UTF_8))
                .toList();
    }

    @Override
    void use(byte[] input) throws IOException {
        ResponseFile response = ResponseFile.read(saved(confined(input)), warning -> {});
        Tree tree = treeOf(response);
        for (int file : tree.sortedFiles()) {
            check(tree.find(tree.path(file)) == file, "a listed path leads to its file");
            try (Content content = tree.entry(file).open()) {
                check(content.size() == tree.entry(file).size(), "a file is as long as it is listed");
            }
        }
    }

    /** A response file may name any folder, and a fuzzer would soon have the whole machine listed. */
    private static byte[] confined(byte[] input) {
        // The first line fixes the charset, and with no escape character no letter vanishes as part of a colour.
        String text = "#\n" + new String(input, ISO_8859_1).replace("\033", "");
        return LEAVES.matcher(text).replaceAll("x$0").getBytes(ISO_8859_1);
    }
}
