"""Written by `python -m benchmarks.fit`. `signals` says how to read it.

Fitted on pages of WCXB 1.0 (Murrough Foley, CC BY 4.0) and Zyte's article extraction benchmark.
"""
# ruff: noqa: E501

CONTENT = """
core_climb>0 siblings>.037 damping>.5 weight>80: -29 -54 -29 -8 5 -41 25 -5 15 0 35 1 30 -21 53 18
furniture>.88 col_length>.13 core_gap>0 hidden>.97: -30 -22 -3 -15 -44 -31 -40 -38 -29 16 9 38 -41 -28 -30 9
weight>2.6 hidden>.97 col_share>.055 page_product>.011: -34 -11 -29 1 11 23 9 32 -30 -23 -31 -3 -31 -41 16 12
before>.96 col_length>.13 near_links>.12 dialog>.99: -34 -34 -32 -30 -26 -26 0 -10 4 -32 27 -19 -19 -35 3 -35
siblings>.0038 weight>80 stray>.26 page_product>.011: 3 10 -1 27 -24 4 1 5 -17 -34 0 11 -25 -3 0 16
near_links>.12 far_share>.049 core_gap>0 page_prices>.16: -4 -5 19 4 -19 -27 -3 -22 -38 -34 5 2 -18 0 12 24
col_share>.0014 far_share>.84 stray>.8 page_product>.96: -10 3 -17 21 -31 -10 -22 -4 -29 -34 -8 16 -13 -5 0 0
near_share>.00076 h1_climb>2 before>.96 col_size>1: -22 -12 -20 -14 -21 -22 -25 -26 -10 15 -6 -5 -26 -8 -29 -23
before>.99 form>.91 article>.12 weight>.78: 7 1 -6 -23 -21 -22 -5 -27 -14 -2 -27 -15 -29 -15 12 -24
body>1 col_share>.94 stray_label>.24 page_body>.56: 28 -1 10 28 6 -6 1 21 11 -26 26 0 -19 -27 -18 0
before>.81 h1_weight>770 main>1 hidden>.97: 5 9 3 -9 -19 -23 -41 -32 13 25 6 -15 -7 13 15 -22
damping>.5 product>.048 stray_link>.82 near_share>.65: -18 -13 -7 4 -7 -21 -21 -16 -1 -42 -26 14 0 0 -7 -39
col_share>.94 page_links>.026 repeat>0 stray>.63: -24 18 5 20 -32 0 -36 2 9 0 -7 0 -25 0 -16 0
page_product>.9 repeat>0 before>.72 before>.0064: -15 -5 -12 -3 0 0 0 0 10 -22 -31 -3 -6 -18 -18 -7
header>1 h1_weight>770 core_climb>0 col_length>.13: -5 4 -12 5 -20 2 -24 -13 9 8 -15 -1 11 28 -27 -26
far_share>.00027 h1_climb>4 form>.078 article>.48: -5 -3 0 0 -26 -8 -4 -1 -7 -27 -5 -4 -12 6 -4 -28
col_share>.94 stray_label>.82 article>0 article>.12: 40 0 -15 0 -14 13 -8 2 0 0 0 0 1 19 -18 -10
dialog>.99 summary>.99 furniture>.014 main>1: 0 6 -7 -11 0 -30 2 5 0 -7 -7 -24 0 -20 -33 -4
kind>6 col_share>.0059 stray_link>.69 col_size>45: -9 19 4 1 -8 18 -39 1 12 -25 -8 8 -25 -20 -32 0
col_size>1 h1_weight>770 before>.62 review>.66: 4 57 3 38 -1 -30 -5 0 -9 5 -1 4 -11 19 -17 -8
page_links>.026 focus>.4 body>.94 solo>.13: -75 23 -52 27 -33 4 12 26 -2 10 -17 7 2 -3 9 -4
repeat>0 page_links>.56 stray_label>.24 body>1: 10 -37 -9 27 -10 -21 13 -3 -2 -25 13 7 -8 -4 22 -3
page_links>.23 before>.41 core_gap>.15 core_climb>0: 10 -5 1 -4 0 0 0 0 -8 -24 -19 -20 20 -2 -1 5
summary>.99 product>.048 h1_climb>4 col_size>130: -10 -8 -24 2 0 -9 13 -20 0 -34 0 32 0 0 0 0
faq>.28 page_links>.026 page_prices>0 solo>.13: 0 20 26 5 -38 -36 24 12 0 7 16 -4 -22 0 29 0
col_size>45 page_weight>430 near_links>.12 stray>.63: 2 6 3 -2 -12 19 3 -32 -15 0 0 7 34 0 -8 -30
dialog>.99 stray_link>.82 col_share>.94 hidden>.088: -30 -10 -1 -17 0 0 0 0 -26 1 -4 -8 11 15 0 -34
product>.048 page_links>.56 before>.51 repeat>0: -21 6 8 -7 -16 -3 29 14 -1 -17 0 5 -5 -24 4 13
dialog>.99 main>1 col_size>130 core_climb>1: 3 0 -32 3 0 29 0 -30 3 6 -18 -18 0 -14 0 -4
page_links>.23 kind>6 header>1 near_share>.12: -14 -12 -5 -2 6 -9 13 6 -19 8 3 -12 -5 1 19 7
hidden>.088 main>.76 near_links>.063 page_body>0: -10 -3 -30 5 14 8 0 2 8 -3 0 3 21 0 -9 -11
h1_weight>0 kind>7 damping>.1 page_main>.99: 13 -10 0 23 -18 4 -17 19 -7 6 4 6 -11 -3 -19 9
article>0 main>.76 page_product>.9 col_size>25: 39 5 -11 -2 0 -21 0 16 39 -9 -10 4 0 -27 0 -33
body>1 repeat>0 page_body>.27 solo>.13: 14 6 0 -11 -12 6 -10 -4 -1 0 0 -6 6 -17 -20 -9
form>.45 before>.62 col_mean>76 article>.12: -5 -2 -18 -1 31 -15 22 -5 -24 8 -7 4 0 3 5 -8
faq>.037 col_size>5 page_product>.9 solo>.73: 35 0 5 1 2 1 24 -15 -5 -13 -1 6 24 -7 6 -19
dialog>.99 stray_label>0 near_share>.12 page_links>.23: -22 6 -9 2 -18 0 -2 -16 -11 -6 -2 -3 6 9 -1 -27
core_gap>.15 core_gap>0 page_links>.026 page_body>.27: -6 0 -9 -11 -1 0 -3 10 -17 0 0 5 5 0 -21 -4
kind>6 col_size>4 h1_weight>770 body>1: 8 6 8 14 -16 -12 2 13 -2 -6 0 27 -2 4 -5 0
furniture>.014 repeat>0 near_share>.013 page_main>0: 16 17 -4 9 -19 -3 0 -6 -10 0 9 7 -11 1 0 -26
faq>.28 h1_climb>1 figure>.075 main>1: 0 -32 -4 -10 -19 6 20 0 0 -9 -3 20 4 -5 28 -8
form>.0019 far_share>.0012 solo>.13 page_prices>.25: -1 16 -16 4 3 -14 -17 1 0 0 -6 -39 -1 0 -4 9
summary>.99 col_mean>8.4 h1_weight>0 h1_weight>770: -1 -13 14 -9 4 -12 -12 6 0 0 0 0 1 -7 -28 -1
faq>.037 col_size>45 page_links>.088 stray_label>0: 7 2 0 8 16 2 0 -19 8 1 0 0 21 -6 0 0
dialog>.99 page_links>.23 weight>150 page_main>0: -1 0 -1 8 0 2 0 11 -21 4 -9 -7 0 -2 5 11
article>0 col_length>.13 figure>.014 siblings>.00022: -3 3 -2 27 10 0 32 -16 -3 -17 0 0 -11 3 0 -1
main>.98 article>.12 page_prices>.0099 hidden>.05: 20 -5 -28 -17 25 -3 17 -9 17 -19 2 -2 -15 -16 2 5
repeat>0 length>46 before>.32 form>.078: -16 13 -15 -1 -12 -1 11 7 1 2 5 -11 5 5 -3 -28
header>1 far_share>.32 h1_weight>4700 far_share>.84: -4 3 -1 -7 -40 1 9 -20 0 0 0 0 0 0 -17 2
summary>.99 h1_weight>0 main>.98 post>.15: -1 -12 -9 11 1 -13 -18 -13 9 11 0 0 3 -14 -22 2
focus>.71 far_share>.00027 siblings>.93 col_length>.54: 1 -14 -1 3 0 0 -71 4 0 -4 -6 7 0 0 7 -3
col_mean>16 repeat>0 siblings>.0038 page_product>0: 0 3 -1 15 -12 -1 -4 -13 -12 3 7 2 5 6 0 -25
col_length>.0044 faq>.037 page_product>.96 col_length>.33: -2 9 -9 0 6 24 -15 3 0 7 0 1 0 0 0 -29
dialog>.99 before>0 h1_climb>2 comment>.27: 0 0 0 -7 0 0 0 32 -1 -14 14 1 2 -11 -27 -2
before>.51 stray_label>.24 far_share>.32 weight>3.8: 5 -5 -1 1 6 13 -17 -14 7 -4 9 7 1 -3 -9 3
page_links>.026 solo>.13 page_body>.97 far_share>.84: -24 7 -4 0 20 -5 8 -13 -19 -2 3 -2 7 -2 16 8
stray_link>.82 col_share>.94 stray_link>0 body>1: 5 0 13 0 -7 -4 -18 -27 -3 0 14 0 4 -8 4 4
solo>.9 aside>1 page_body>0 focus>.91: 9 -35 1 -15 -3 1 -2 -4 -9 5 17 -1 -1 -10 -1 6
post>0 main>.94 siblings>.0038 solo>.28: 11 6 9 5 0 -1 -1 -1 35 -16 -11 2 -1 3 -10 -1
focus>.32 page_main>0 near_share>0 core_gap>.036: 8 23 17 -11 18 0 -8 0 0 14 -14 9 -10 -11 -15 4
page_links>.19 aside>1 col_length>.33 article>.12: -12 7 -8 -1 1 -23 20 -10 14 -5 2 -3 -3 -30 -1 10
near_links>.035 page_links>.56 page_prices>.018 near_share>.026: 3 4 -1 -3 2 -14 -1 26 2 -6 -14 -8 0 4 -4 10
caption>.1 damping>.001 comment>.99 before>.89: -4 -18 0 1 12 -9 -14 1 0 -10 0 34 0 2 -15 -5
figure>.075 col_size>20 body>1 page_prices>.062: -16 4 -1 6 -15 0 19 -7 -24 -13 3 3 9 4 19 5
faq>.28 page_links>.026 page_weight>9900 before>.41: 8 1 6 0 0 16 3 11 -29 -15 21 -1 0 10 -2 -4
kind>0 near_links>.18 page_main>.96 stray_link>.063: 4 -3 8 -5 7 -3 -25 -4 -15 -3 6 -1 -9 -11 -14 12
page_body>0 hidden>.18 col_mean>40 body>1: 0 -7 0 3 0 21 -6 0 -17 2 10 -6 -7 3 0 -13
form>1 comment>.059 core_gap>.1 h1_weight>14: 6 -2 -7 -7 -1 -3 8 11 29 -25 -8 1 1 33 -15 -1
review>.46 stray>.37 page_links>.072 col_mean>110: -3 6 6 11 -2 -3 18 1 -10 -7 0 2 1 4 29 -9
h1_weight>0 page_product>0 col_size>25 page_main>0: -6 1 -4 15 -11 -1 -5 23 -15 -2 14 2 -5 5 0 -14
"""
