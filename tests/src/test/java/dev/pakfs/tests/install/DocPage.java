package dev.pakfs.tests.install;

import dev.pakfs.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README or a page of the manual. */
record DocPage(String name, String text) {
    private static final Pattern FENCED = Pattern.compile("(?ms)^(?:<!-- ([^\\n]*?) -->\\n+)?```(\\w*)\\n(.*?)^```$");

    /** Fenced code. {@code note} is the comment before it, which says why it is not simply run, or null. */
    record Block(String note, String language, String text) {}

    static DocPage named(String name) throws IOException {
        return new DocPage(name, Files.readString(Needs.ROOT.resolve(name)));
    }

    static List<DocPage> all() throws IOException {
        List<DocPage> pages = new ArrayList<>(List.of(named("README.md")));
        try (Stream<Path> files = Files.walk(Needs.ROOT.resolve("docs"))) {
            for (Path file : files.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                pages.add(named(Needs.ROOT.relativize(file).toString()));
            }
        }
        return pages;
    }

    List<Block> blocks() {
        return FENCED.matcher(text)
                .results()
                .map(block -> new Block(block.group(1), block.group(2), block.group(3)))
                .toList();
    }

    /** The first block in a language that holds some words. */
    String block(String language, String words) {
        return blocks().stream()
                .filter(block -> block.language.equals(language) && block.text.contains(words))
                .findFirst()
                .orElseThrow(() -> new AssertionError(name + " has no " + language + " block with " + words))
                .text;
    }

    @Override
    public String toString() {
        return name;
    }
}
