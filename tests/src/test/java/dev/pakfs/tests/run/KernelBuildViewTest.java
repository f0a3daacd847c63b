package dev.pakfs.tests.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class KernelBuildViewTest extends BuildViewBehaviour {
    @Test
    void aFileThatIsReplacedAgainAndAgainCanAlwaysBeOpenedAndIsThenLetGo() throws Exception {
        long pid = mount("--view", "build", staged);
        Path descriptors = Path.of("/proc/" + pid + "/fd");
        int before = descriptors.toFile().list().length;

        Run.python("""
                import os, sys
                os.chdir(sys.argv[1])
                def save(number):
                    with open('draft', 'w') as draft:
                        draft.write(f'{number} ' * 100)
                    os.rename('draft', 'Game.sh')
                save(0)
                if os.fork() == 0:
                    for number in range(1000):
                        save(number)
                    os._exit(0)
                while os.waitpid(-1, os.WNOHANG)[0] == 0:
                    words = open('Game.sh').read().split()
                    assert len(words) == 100 and len(set(words)) == 1
                """, mnt).quietly();

        Run.waitUntil(() -> descriptors.toFile().list().length <= before + 3);
    }

    @Test
    void theWritableLayerMayLieInNoSourceAndServeOnlyOneMount() throws IOException {
        run("true", "--writes", staged.resolve("Saved")).failed(5, "would change a source");
        run("true", "--writes", temp).failed(5, "would change a source");
        run("true", "--fileopen-log", staged.resolve("open.log")).failed(5, "would change a source");
        assertThat(staged.toFile().list()).containsExactlyInAnyOrder("G", "Game.sh");

        mount("--view", "build", staged, "--writes", temp.resolve("kept"));
        run("true", "--writes", temp.resolve("kept")).failed(5, "another mount writes to it");
        unmount();
        Files.createFile(temp.resolve("kept/.pakfs-2-deleted.x"));
        run("true", "--writes", temp.resolve("kept")).failed(3, "a newer pakfs");
    }

    @Test
    void aKeptLayerOfFormat1Opens() throws IOException {
        Path kept = Files.createDirectories(temp.resolve("kept/G")).getParent();
        Files.createFile(kept.resolve(".pakfs-1-deleted.Game.sh"));
        Files.createFile(kept.resolve(".pakfs-1-deleted.G"));
        Files.createFile(kept.resolve(".pakfs-1-draft.1"));
        Files.createFile(kept.resolve("G/mine"));

        assertThat(run("find .", "--writes", kept).lines()).containsExactly(".", "./G", "./G/mine");
    }
}
