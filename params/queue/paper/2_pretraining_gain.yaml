# The gain from continued pre-training on 16 laptop sentences, as PATE's released code behaves.
notebook: extraction
all: {follow: code, method: pate, domain: laptops, n: 16, seed: [12, 27, 42], pretraining: [domain, original]}
smoke: {seed: 12}
