package dev.hustings.cluster.links;

import static java.util.Objects.requireNonNull;

import dev.hustings.cluster.wire.MalformedException;
import dev.hustings.cluster.wire.Vocabulary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.pekko.actor.Address;
import org.jspecify.annotations.Nullable;

/** A station's links. It hands each frame to its link, and refuses nodes that disagree. The station's thread drives it. */
final class Exchange {
    private final Switchboard switchboard;
    private final Endpoint here;
    private final Map<Integer, Link> links = new TreeMap<>();
    private final Map<Address, String> refusals = new HashMap<>();
    private volatile List<LinkMetrics> metrics;

    Exchange(Switchboard switchboard, Endpoint here, LinkSettings settings, Vocabulary vocabulary) {
        this.switchboard = switchboard;
        this.here = here;
        List<Address> members = here.roster.members();
        for (int peer = 0; peer < members.size(); peer++) {
            if (peer != here.place) {
                links.put(peer, new Link(here, peer, settings, vocabulary, switchboard.carrierTo(members.get(peer))));
            }
        }
        this.metrics = measure();
    }

    /** As of the last tick. Any thread may ask. */
    List<LinkMetrics> metrics() {
        return metrics;
    }

    void send(int member, Object message) {
        requireNonNull(links.get(member), "a link to another member").send(message);
    }

    long unacknowledged(int member) {
        return requireNonNull(links.get(member)).unacknowledged();
    }

    void flush() {
        links.values().forEach(Link::flush);
    }

    void greetAgain() {
        links.values().forEach(Link::greetAgain);
    }

    void tick() {
        links.values().forEach(Link::tick);
        metrics = measure();
    }

    /** Takes what Artery has delivered, and tells the crew what came of it. */
    void accept(Object delivered, Crew crew) {
        Frame frame = switchboard.parse(delivered).orElse(null);
        if (frame instanceof Frame.Hello hello) {
            greeted(hello, crew);
        } else if (frame instanceof Frame.Data data && links.containsKey(data.from())) {
            for (Object message : read(data, crew)) {
                crew.received(data.from(), message);
            }
        }
    }

    private List<LinkMetrics> measure() {
        return links.values().stream().map(Link::metrics).toList();
    }

    private List<Object> read(Frame.Data data, Crew crew) {
        try {
            return requireNonNull(links.get(data.from())).accept(data);
        } catch (MalformedException e) {
            switchboard.dropped(e);
            crew.unreadable(data.from(), String.valueOf(e.getMessage()));
            return List.of();
        }
    }

    private void greeted(Frame.Hello hello, Crew crew) {
        Address node = hello.sender();
        Roster theirs = hello.roster();
        Optional<String> disagreement = here.roster.disagreement(node, theirs);
        Link link = links.get(here.roster.members().indexOf(node));
        if (disagreement.isPresent()) {
            refuse(hello, link, disagreement.get(), crew);
            if (hello.rank() > 0 && !theirs.members().equals(here.roster.members())) {
                crew.rivalled(node, theirs.members(), hello.rank());
            }
        } else if (link != null) {
            refusals.remove(node);
            if (link.greeted(hello)) {
                crew.restarted(hello.from());
            }
        }
    }

    private void refuse(Frame.Hello hello, @Nullable Link link, String why, Crew crew) {
        if (hello.echo() == 0) {
            // The other node may be no member of ours, and would then never hear why it is ignored.
            Frame.Hello answer = here.hello(0, hello.challenge(), 0, Life.UNTOLD);
            switchboard.carrierTo(hello.sender()).carry(hello.incarnation(), answer.toBytes());
        }
        if (link != null) {
            link.refuse(why);
        }
        if (refusals.size() > 2 * Roster.MOST_MEMBERS) {
            refusals.clear();
        }
        if (!why.equals(refusals.put(hello.sender(), why))) {
            crew.refused(hello.sender(), why);
        }
    }
}
