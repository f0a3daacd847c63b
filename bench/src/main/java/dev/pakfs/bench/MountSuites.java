package dev.pakfs.bench;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Who races whom. */
record MountSuites(BenchFolder workspace, BenchSettings settings) {
    private static final WriteOptions ZSTD = WriteOptions.DEFAULT.withCodec(Codec.ZSTD);
    private static final WriteOptions ZLIB = WriteOptions.DEFAULT.withCodec(Codec.ZLIB);

    void zstd() throws IOException {
        Corpus corpus = Corpus.generated(workspace);
        Path files = corpus.files();
        Path image = corpus.squashfs("zstd", 3);
        Path pak = corpus.packed(SampleFormat.PAK, ZSTD, 1);
        List<Competitor> candidates = new ArrayList<>(List.of(
                Competitor.squashfuse(workspace, "squashfuse_ll", files, image),
                Competitor.pakfs(workspace, "pak", files, pak),
                Competitor.pakfs(workspace, "IoStore", files, corpus.packed(SampleFormat.IOSTORE, ZSTD, 1)),
                Competitor.pakfs(workspace, "pak, jnr", files, pak, "--backend", "jnr"),
                Competitor.disk(files)));
        if (System.getProperty("user.name").equals("root")) {
            candidates.add(4, Competitor.kernelSquashfs(workspace, files, image));
        }
        race("zstd", candidates, settings);
    }

    void zlib() throws IOException {
        Corpus corpus = Corpus.generated(workspace);
        Path files = corpus.files();
        race(
                "zlib",
                List.of(
                        Competitor.squashfuse(workspace, "squashfuse_ll", files, corpus.squashfs("gzip", 6)),
                        Competitor.pakfs(workspace, "pak", files, corpus.packed(SampleFormat.PAK, ZLIB, 1))),
                settings.coldOnly());
    }

    void oodle() throws IOException {
        var blocks = new EngineCorpus(workspace.fixtures());
        var corpus = new Corpus(workspace, "engine", blocks);
        Path files = corpus.files();
        race(
                "the engine's own data",
                List.of(
                        Competitor.pakfs(workspace, "zlib", files, corpus.packed(SampleFormat.IOSTORE, ZLIB, 1)),
                        Competitor.pakfs(
                                workspace,
                                "Oodle",
                                files,
                                corpus.packed(SampleFormat.IOSTORE, ZLIB.withCompressor(blocks.compressor()), 1))),
                settings.coldOnly());
    }

    /** What each feature adds, in CPU time on one core, where the noise is least. */
    void costs() throws IOException {
        Corpus corpus = Corpus.generated(workspace);
        Path files = corpus.files();
        Path plain = corpus.packed(SampleFormat.PAK, ZSTD, 1);
        List<Competitor> candidates = new ArrayList<>(List.of(Competitor.pakfs(workspace, "plain pak", files, plain)));
        for (CipherMode cipher : List.of(CipherMode.ECB, CipherMode.CTR)) {
            WriteOptions options =
                    ZSTD.withKey(cipher, new AesKey(HexFormat.of().parseHex(Corpus.KEY)), KeyGuid.DEFAULT);
            candidates.add(Competitor.pakfs(
                    workspace,
                    cipher.toString(),
                    files,
                    corpus.packed(SampleFormat.PAK, options, 1),
                    "--key",
                    Corpus.KEY));
        }
        candidates.add(Competitor.pakfs(workspace, "50 layers", files, corpus.packed(SampleFormat.PAK, ZSTD, 50)));
        candidates.add(
                new Competitor("no log", files, prefix -> Competitor.mountPakfs(workspace, prefix, List.of(plain))));
        new MountComparison(workspace, settings.coldOnly(), candidates, true).run("costs", settings.roundsOr(10));
    }

    private void race(String title, List<Competitor> candidates, BenchSettings chosen) throws IOException {
        for (boolean pinned : settings.pinnings()) {
            new MountComparison(workspace, chosen, candidates, pinned).run(title, settings.roundsOr(pinned ? 3 : 5));
        }
    }
}
