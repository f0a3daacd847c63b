package dev.pakfs.patch.pack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.Source;
import dev.pakfs.patch.convert.EngineFormats;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.InMemoryBuilds;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContainerPlanTest {
    @Test
    void generatedContentIsPackedLikeStoredContent(@TempDir Path folder) throws PakfsException {
        Inventory source = InMemoryBuilds.of(Map.of("G/a.ini", "a".repeat(100_000), "G/b.ini", "b"));
        JobContext context = InMemoryBuilds.context();
        ContainerFormat format = EngineFormats.suiting(source);
        var settings = new PackSettings(format, CompressionSettings.following(format), null, 1, null);
        var input = new PackInput(source.files(), List.of(), source, null, file -> file, file -> true, file -> false);

        try (var outputs = new PendingOutputs(output -> {})) {
            new ContainerPlan(folder.resolve("a.pak"), settings, input, context).write(outputs);
            outputs.commit();
        }

        try (Build build = Build.openReadable(List.of(Source.of(folder)), context.options())) {
            Inventory packed = Inventory.of("packed", build.tree());
            assertThat(packed.size()).isEqualTo(100_001);
            assertThat(new Comparison(source, packed, false, context).changes()).isEmpty();
        }
    }
}
