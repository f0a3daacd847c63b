package dev.pakfs.bench;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.NameMapBuilder;
import dev.pakfs.samples.SampleMedia;
import dev.pakfs.vfs.io.ByteWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** A large BC7 texture made into a PNG by {@code pakfs extract} and by Pillow, from start to exit. */
record PictureSuite(BenchFolder work, BenchSettings settings) {
    private static final int SIDE = 4096;
    private static final String PYTHON = "/usr/bin/python3";

    private static final String PILLOW = """
            import sys
            from PIL import Image
            blocks, png, side, level = sys.argv[1:]
            picture = Image.frombytes("RGBA", (int(side),) * 2, open(blocks, "rb").read(), "bcn", (7, "BC7"))
            picture.save(png, compress_level=int(level))
            """;

    private static final String SAME_PIXELS = """
            import sys
            from PIL import Image
            sys.exit(Image.open(sys.argv[1]).tobytes() != Image.open(sys.argv[2]).tobytes())
            """;

    void run() throws IOException {
        Path folder = work.path("picture");
        byte[] blocks = bc7Blocks();
        NameMapBuilder names = SampleMedia.newNames();
        byte[] tail = SampleMedia.texture(names, true, "PF_BC7", SIDE, SIDE, 1, blocks);
        Files.write(
                Files.createDirectories(folder.resolve("build/G/Content")).resolve("T.uasset"),
                SampleMedia.legacyPackage(EngineVersion.UE5_1, "/Game/T", "Texture2D", names, tail));
        Path raw = Files.write(folder.resolve("blocks"), blocks);

        List<String> labels = List.of("Pillow, as by default", "Pillow, at its fastest", "pakfs extract");
        List<Path> pngs =
                List.of(folder.resolve("6.png"), folder.resolve("1.png"), folder.resolve("out/G/Content/T.uasset.png"));
        List<List<?>> commands = List.of(
                List.of(PYTHON, "-c", PILLOW, raw, pngs.get(0), SIDE, 6),
                List.of(PYTHON, "-c", PILLOW, raw, pngs.get(1), SIDE, 1),
                List.of(
                        work.launcher(),
                        "extract",
                        folder.resolve("build"),
                        "--view",
                        "decoded",
                        "--include",
                        "*.png",
                        "-o",
                        folder.resolve("out")));
        List<Measurements> seconds = List.of(new Measurements(), new Measurements(), new Measurements());
        for (int turn = 0; turn < settings.roundsOr(3) * commands.size(); turn++) {
            seconds.get(turn % commands.size()).add(ChildProcesses.time(commands.get(turn % commands.size())));
        }
        ChildProcesses.run(PYTHON, "-c", SAME_PIXELS, pngs.get(0), pngs.get(2));

        var table = new MarkdownTable(List.of("command", "seconds", "over Pillow", "MB"));
        for (int i = 0; i < commands.size(); i++) {
            Measurements own = seconds.get(i);
            table.add(
                    labels.get(i),
                    List.of(
                            own.withSpread(2),
                            own.over(seconds.get(0)).withSpread(2),
                            MarkdownTable.number(Files.size(pngs.get(i)) / 1e6, 1)));
        }
        table.print("a BC7 texture of 4096 by 4096 as a PNG: median (least-most)");
    }

    /** Soft gradients with grain, in the mode that encoders choose most. Every eighth block has any mode and any bits. */
    private static byte[] bc7Blocks() {
        var random = new Random(1);
        var out = new ByteWriter();
        for (int y = 0; y < SIDE / 4; y++) {
            for (int x = 0; x < SIDE / 4; x++) {
                long low = 1 << 6;
                int[] colour = {x / 9, y / 9, (x + y) / 18, 120};
                for (int channel = 0; channel < 4; channel++) {
                    long ends = colour[channel] | (colour[channel] + (channel < 3 ? random.nextInt(8) : 0)) << 7;
                    low |= ends << (7 + 14 * channel);
                }
                out.i64(random.nextInt(8) == 0 ? (random.nextLong() | 1) << random.nextInt(8) : low)
                        .i64(random.nextLong());
            }
        }
        return out.toArray();
    }
}
