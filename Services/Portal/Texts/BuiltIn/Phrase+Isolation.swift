import CercaText

extension Phrase {
    static let isolationAdvice = Phrase(
        en: """
            > **Call the emergency services** if breathing is hard, your chest hurts, you are confused, or your lips turn blue or grey.

            # At home

            - **Stay in a room of your own** if you can, with a window open.
            - **Wear a mask** whenever you share a room, and ask others to wear one.
            - **Keep your own** dishes and towels, and air a shared bathroom after you use it.
            - **Have no visitors.** Ask for food and medicine to be left at the door.
            - **Rest and drink enough.** If you are older, pregnant or have a long-term illness, call your health service today.

            # Warn others

            With a positive test, health staff give you a code. Enter it in the app, and those who were near you get a warning without your name. Tell the people you live with yourself.

            # When it ends

            Your health service will tell you how many days to stay home. Ask again if you still have a fever, or are not getting better. Being alone is hard, so talk to someone every day.
            """,
        es: """
            > **Llama a emergencias** si te cuesta respirar, te duele el pecho, sientes confusión o tus labios se ponen azules o grises.

            # En casa

            - **Quédate en un cuarto aparte** si puedes, con una ventana abierta.
            - **Usa cubrebocas** siempre que compartas un cuarto, y pide a los demás que lo usen.
            - **No compartas** trastes ni toallas, y ventila el baño después de usarlo.
            - **No recibas visitas.** Pide que te dejen comida y medicinas en la puerta.
            - **Descansa y toma líquidos.** Si eres mayor, estás embarazada o tienes una enfermedad crónica, llama hoy a tu servicio de salud.

            # Avisa a los demás

            Si tu prueba es positiva, el personal de salud te da un código. Escríbelo en la app y quienes estuvieron cerca de ti recibirán un aviso sin tu nombre. Avisa tú a quienes viven contigo.

            # Cuándo termina

            Tu servicio de salud te dirá cuántos días quedarte en casa. Vuelve a consultar si sigues con fiebre o no mejoras. Estar a solas cuesta, así que habla con alguien todos los días.
            """,
        pt: """
            > **Ligue para a emergência** se tiver falta de ar, dor no peito, confusão ou lábios azulados ou acinzentados.

            # Em casa

            - **Fique em um quarto separado,** se puder, com a janela aberta.
            - **Use máscara** sempre que dividir um cômodo, e peça aos outros que usem.
            - **Não compartilhe** louça nem toalhas, e ventile o banheiro depois de usar.
            - **Não receba visitas.** Peça que deixem comida e remédios na porta.
            - **Descanse e beba líquidos.** Se você tem idade avançada, está grávida ou tem doença crônica, ligue hoje para o serviço de saúde.

            # Avise os outros

            Com um teste positivo, a equipe de saúde lhe dá um código. Digite-o no app, e quem esteve perto de você receberá um aviso sem o seu nome. Avise você mesmo quem mora na sua casa.

            # Quando termina

            Seu serviço de saúde dirá quantos dias ficar em casa. Consulte de novo se a febre continuar ou se você não melhorar. Ficar só é difícil, então converse com alguém todos os dias.
            """)
}
