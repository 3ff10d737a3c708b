package dev.hustings.cluster.links;

import dev.hustings.cluster.links.Frame.Data;
import dev.hustings.cluster.links.Frame.Hello;
import dev.hustings.cluster.links.Frame.Piece;
import dev.hustings.cluster.wire.Vocabulary;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.pekko.actor.Address;

/**
 * Both directions between this station and one other. Between two incarnations, messages arrive once and in order, and
 * none is missing unless it was counted as discarded. It has no clock and no thread: it counts ticks.
 *
 * <p>It shares no code with the protocols' {@code layers.Outbox} and {@code Inbox}. Those are immutable values that a
 * checker hashes, number whole messages, keep batches that overtake, and repeat on a timer, all between incarnations that
 * an engine numbers. Here pieces of bytes are changed in place; TCP never reorders, so a gap is a loss and the sender goes
 * back at once; messages can be given up; and incarnations are random, so they need a challenge.
 */
final class Link {
    /** After this many ticks of silence the other node may have restarted, so it is greeted again, but less often. */
    private static final int TICKS_UNTIL_DOUBT = 20;

    private static final int TICKS_BETWEEN_GREETINGS = 5;

    /** Takes a frame to an incarnation of the other station, or, given 0, to whichever is there. */
    interface Carrier {
        void carry(long incarnation, byte[] frame);
    }

    private final Endpoint here;
    private final int peer;
    private final LinkSettings settings;
    private final Vocabulary vocabulary;
    private final Carrier carrier;
    private final Outbound outbound;
    private Inbound inbound;
    private long theirs;

    private Life theirLife = Life.UNTOLD;
    private long challenge;
    private long silentTicks;
    private boolean spokeSinceTick;
    private boolean owesHeartbeat;
    private long received;
    private long restarts;
    private Optional<String> refusal = Optional.empty();

    Link(Endpoint here, int peer, LinkSettings settings, Vocabulary vocabulary, Carrier carrier) {
        this.here = here;
        this.peer = peer;
        this.settings = settings;
        this.vocabulary = vocabulary;
        this.carrier = carrier;
        this.outbound = new Outbound(settings, vocabulary);
        this.inbound = new Inbound(settings, vocabulary);
        this.challenge = here.incarnation;
    }

    /** Tells the other station what has changed in this one's {@link Life}. */
    void greetAgain() {
        if (theirs != 0) {
            greet(theirs, 0);
        }
    }

    void send(Object message) {
        outbound.add(message);
    }

    /** Takes a greeting from a station that agrees with this one, and returns whether that station has restarted. */
    boolean greeted(Hello hello) {
        if (hello.knows() != here.incarnation && here.hasForgotten(hello.knownLife())) {
            throw new BadInputException(Addresses.text(node()) + " knew this member of "
                    + Text.quoted(here.roster.name())
                    + " in a life that its store does not hold, so the store was wiped"
                    + " or replaced; stop every member and start all with empty stores");
        }
        boolean believed = hello.incarnation() != theirs
                && hello.echo() == challenge
                && hello.life().mayFollow(theirLife);
        boolean restarted = believed && theirs != 0;
        if (restarted) {
            restarts++;
            outbound.startOver();
            inbound = new Inbound(settings, vocabulary);
        }
        if (believed) {
            theirs = hello.incarnation();
            theirLife = hello.life();
            challenge++;
            silentTicks = 0;
            refusal = Optional.empty();
        } else if (hello.incarnation() == theirs && hello.life().changes() > theirLife.changes()) {
            theirLife = hello.life();
        }
        if (hello.incarnation() != theirs || hello.knows() != here.incarnation) {
            greet(hello.incarnation(), hello.challenge());
        }
        return restarted;
    }

    void refuse(String why) {
        refusal = Optional.of(why);
    }

    /** The messages that this frame completes. Frames between other incarnations are ignored. */
    List<Object> accept(Data frame) {
        if (theirs == 0 || frame.sender() != theirs || frame.receiver() != here.incarnation) {
            return List.of();
        }
        silentTicks = 0;
        outbound.acknowledge(frame.ack(), frame.gapInRound());
        List<Object> messages = inbound.accept(frame);
        received += messages.size();
        return messages;
    }

    /** Sends all that the window allows. No message leaves at any other time. */
    void flush() {
        if (theirs == 0) {
            return;
        }
        for (Piece piece = outbound.take(); piece != null; piece = outbound.take()) {
            transmit(outbound.next() - 1, piece);
        }
        if (owesHeartbeat || inbound.mustAnswer()) {
            transmit(outbound.next(), Piece.NONE);
        }
    }

    /** A heartbeat's time has passed. Every frame shows how far its sender has got, so a heartbeat reveals a loss. */
    void tick() {
        boolean doubtful = silentTicks >= TICKS_UNTIL_DOUBT;
        if (!doubtful || silentTicks % TICKS_BETWEEN_GREETINGS == 0) {
            owesHeartbeat = !spokeSinceTick;
            if (doubtful || theirs == 0) {
                greet(0, 0);
            }
        }
        spokeSinceTick = false;
        if (silence().compareTo(settings.giveUpAfter()) >= 0) {
            outbound.discardAll();
        }
        silentTicks++;
    }

    long unacknowledged() {
        return outbound.bytes();
    }

    /** Counted in ticks, so that a pause of this node is not held against the other. */
    Duration silence() {
        return settings.heartbeat().multipliedBy(silentTicks);
    }

    LinkMetrics metrics() {
        return new LinkMetrics(
                node(),
                theirs != 0,
                silence(),
                outbound.sent,
                received,
                outbound.depth,
                outbound.bytes(),
                outbound.retransmissions,
                outbound.discarded,
                restarts,
                refusal);
    }

    private Address node() {
        return here.roster.members().get(peer);
    }

    private void greet(long to, long echo) {
        carrier.carry(to, here.hello(challenge, echo, theirs, theirLife).toBytes());
    }

    private void transmit(long sequence, Piece piece) {
        var frame = new Data(
                here.place,
                here.incarnation,
                theirs,
                inbound.expected(),
                inbound.answer(),
                outbound.round(),
                outbound.floor(),
                sequence,
                piece);
        spokeSinceTick = !owesHeartbeat;
        owesHeartbeat = false;
        carrier.carry(theirs, frame.toBytes());
    }
}
