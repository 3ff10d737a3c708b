package dev.hustings.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.random.Dice;
import dev.hustings.topology.Port;
import java.util.SortedSet;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class PortsTest {
    @Test
    void agreesWithASortedSetOnBothSidesOfPort64() {
        var dice = new Dice(1, "ports");
        Ports ports = Ports.NONE;
        SortedSet<Port> plain = new TreeSet<>();
        for (int change = 0; change < 500; change++) {
            Port port = Port.of(dice.below(change < 50 ? 10 : 80));
            assertThat(ports.contains(port)).isEqualTo(plain.contains(port));
            ports = plain.add(port) || !plain.remove(port) ? ports.plus(port) : ports.minus(port);

            assertThat(ports).containsExactlyElementsOf(plain);
            assertThat(ports.size()).isEqualTo(plain.size());
        }
    }
}
