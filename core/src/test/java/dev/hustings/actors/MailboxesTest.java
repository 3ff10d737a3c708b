package dev.hustings.actors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.engine.Event;
import dev.hustings.random.Dice;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MailboxesTest {
    private final Mailboxes mailboxes = new Mailboxes();

    @Test
    void aFloodedLinkCannotStarveAnother() {
        IntStream.range(0, 1000).forEach(number -> mailboxes.add(new Event.Arrival(0, number)));
        mailboxes.add(new Event.Arrival(1, "lone"));

        assertThat(mailboxes.depth(0)).isEqualTo(1000);
        assertThat(Stream.generate(mailboxes::poll).limit(2)).contains(new Event.Arrival(1, "lone"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 50})
    void eachLinkIsFifoHoweverAddingAndTakingInterleave(int ports) {
        var dice = new Dice(1, "test");
        int[] added = new int[ports];
        int[] taken = new int[ports];
        for (int step = 0; step < 20_000; step++) {
            int port = dice.below(ports);
            if (step < 9000 && dice.chance(0.55)) {
                mailboxes.add(new Event.Arrival(port, added[port]++));
            } else if (mailboxes.poll() instanceof Event.Arrival arrival) {
                assertThat(arrival.message()).isEqualTo(taken[arrival.port()]++);
            }
        }

        assertThat(taken).isEqualTo(added);
    }

    @Test
    void noLetterIsLostAndNoWakeIsDoubledWhenSendersRaceTheActor() throws InterruptedException {
        int senders = 3;
        int each = 100_000;
        var wakes = new Semaphore(1);
        for (int sender = 0; sender < senders; sender++) {
            int port = sender;
            new Thread(() -> IntStream.range(0, each)
                            .filter(number -> mailboxes.add(new Event.Arrival(port, number)))
                            .forEach(number -> wakes.release()))
                    .start();
        }

        int[] taken = new int[senders];
        while (IntStream.of(taken).sum() < senders * each) {
            wakes.acquire();
            while (mailboxes.poll() instanceof Event.Arrival arrival) {
                assertThat(arrival.message()).isEqualTo(taken[arrival.port()]++);
            }
        }

        assertThat(wakes.availablePermits()).isZero();
    }

    @Test
    void onlyTheFirstEventForAnIdleActorAsksToWakeIt() {
        assertThat(mailboxes.poll()).isNull();

        assertThat(mailboxes.add(Event.START)).isTrue();
        assertThat(mailboxes.add(new Event.Arrival(0, "more"))).isFalse();
    }

    @Test
    void aPausedProcessorTakesNothingButACrash() {
        mailboxes.setPaused(true);
        mailboxes.add(new Event.Arrival(0, "waits"));
        mailboxes.add(Event.CRASH);

        assertThat(mailboxes.poll()).isEqualTo(Event.CRASH);
        assertThat(mailboxes.poll()).isNull();
        assertThat(mailboxes.setPaused(false)).isTrue();
        assertThat(mailboxes.poll()).isEqualTo(new Event.Arrival(0, "waits"));
    }
}
