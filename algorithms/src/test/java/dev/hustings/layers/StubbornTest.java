package dev.hustings.layers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StubbornTest {
    @Test
    void eachChannelTransmitsOnlyTheLastMessageSentOnIt() {
        Stubborn<String> channels = Stubborn.toAll("prepare")
                .send(1, "yes")
                .send(1, "commit")
                .send(2, "no")
                .withdraw(2);
        List<String> network = new ArrayList<>();

        IntStream.of(0, 1, 2, 1).forEach(to -> channels.transmit(to, (message, at) -> network.add(at + " " + message)));
        Stubborn.<String>silent().transmit(0, (message, at) -> network.add(message));

        assertThat(network).containsExactly("0 prepare", "1 commit", "2 prepare", "1 commit");
    }
}
