package dev.pakfs.tests.run;

import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.Run;
import org.junit.jupiter.api.Test;

class JnrBuildViewTest extends BuildViewBehaviour {
    @Override
    public String backend() {
        return "jnr";
    }

    @Test
    void aLiveChangeIsRefusedInASentence() {
        mount("--view", "build", staged);

        Run.pakfs("layer", "add", mnt, Sample.at(temp, "a_P.pak").file("a", "a").write())
                .failed(5, "jnr", "--backend kernel");
    }
}
