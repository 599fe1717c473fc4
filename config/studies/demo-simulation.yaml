# The demo's simulated experiment. Each kilobase has one bound site, with one of these motifs.

motifs: [AGAGGAAGTG, CAGATAAGGC, GTCACGTGAT]
contigs: {chr1: 400000, chr2: 1500000, chr8: 100000, chr10: 100000}
