# PATE on 8 laptop sentences, as its released code behaves, with that code's five seeds.
notebook: extraction
all: {follow: code, method: pate, domain: laptops, n: 8, seed: [12, 27, 42, 20, 33]}
smoke: {seed: 12}
