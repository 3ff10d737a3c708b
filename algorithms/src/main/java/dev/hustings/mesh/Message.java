package dev.hustings.mesh;

/** What processors of a mesh send to each other. Each stage declares its own messages. */
sealed interface Message
        permits Message.Wake,
                Dg.Token,
                BuildSeg.Build,
                BuildSeg.Built,
                Contest.Claim,
                Contest.Notice,
                SizeDiscovery.Size,
                KnownSizeR1.Probe,
                KnownSizeR1.Echo,
                HElection.Prepare,
                HElection.Vote,
                HElection.Verdict,
                VElection.Gather,
                VElection.Report {

    Wake WAKE = new Wake();

    /** The paper's "start up". Any message starts a sleeping processor, so this goes only where no other does. */
    record Wake() implements Message {}
}
